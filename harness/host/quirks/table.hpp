#pragma once

#include "catalogue/features.hpp"
#include "quirks/version_range.hpp"
#include "results/run.hpp"

namespace clgl {

// What an entry says its tests do. `skip` keeps them from running.
enum class Expectation { fail, crash, timeout, flaky, skip };
constexpr std::array<std::string_view, 5> names_of(Expectation) {
  return {"fail", "crash", "timeout", "flaky", "skip"};
}

// Where a test runs: all that decides which entries are in force for it.
struct Setting {
  const Device& device;
  std::string_view os;
  std::optional<Winsys> winsys;  // without one, the GL of any of the device's window systems will do
};

// A table's [driver]. Each is a glob, and an empty one matches anything.
struct DriverPattern {
  std::string vendor;
  std::string platform;
  std::string device;
  std::string gl_renderer;
  std::string os;
  std::string loader;
  std::string base;

  bool matches(const Setting& setting) const;
  bool operator==(const DriverPattern&) const = default;
};

struct DriverKey {
  std::string_view name;
  std::string DriverPattern::*glob;
};
inline constexpr std::array<DriverKey, 7> driver_keys{{{"vendor", &DriverPattern::vendor},
                                                       {"platform", &DriverPattern::platform},
                                                       {"device", &DriverPattern::device},
                                                       {"gl_renderer", &DriverPattern::gl_renderer},
                                                       {"os", &DriverPattern::os},
                                                       {"loader", &DriverPattern::loader},
                                                       {"base", &DriverPattern::base}}};

struct TestPattern {
  std::string glob;
  int line = 0;
};

struct Quirk {
  std::vector<TestPattern> tests;
  VersionRange version;
  VersionRange gl_version;
  Expectation outcome = Expectation::fail;
  std::vector<std::string> messages;  // any one will do, and with none any failure does
  std::string reason;
  std::string link;
  std::string base_gap;  // in a few words, if the fault is of the driver under the reference driver
  Features features;     // a program that uses none of them does not meet the fault
  fs::path file;
  int line = 0;
  std::optional<int> line_of_empty_message;

  bool covers_versions_of(const Setting& setting) const;
  bool explains(Incident incident) const;
  // Whether it explains any of the result's failures.
  bool describes(const TestResult& result) const;
  // Whether a listed test that passes proves the entry wrong.
  bool must_recur() const { return outcome != Expectation::flaky && outcome != Expectation::skip; }
  // To follow the outcome: ` with "A" or "B"`, or nothing.
  std::string messages_in_words() const;
  QuirkNote note() const;
};

// A table's [[sharing]]: the driver is known to share through these window systems.
struct SharingStatement {
  std::vector<Winsys> winsys;
  VersionRange version;
  std::string gl_vendor;  // a glob; the statement says nothing of another vendor's GL
  int line = 0;
  RouteName route = RouteName::gl_sharing;

  bool covers_version_of(const Device& device) const;
  // "glx, egl", or "glx, egl by external".
  std::string winsys_in_words() const;
};

// A table's [[fixed]]: in these versions, the entries of other folders do not hold for these tests.
struct FixedStatement {
  std::vector<TestPattern> tests;
  VersionRange version;
  std::string reason;  // the fault that is gone
  int line = 0;

  bool lists(std::string_view test_name) const;
};

struct QuirkTable {
  fs::path file;
  DriverPattern driver;
  std::vector<Quirk> quirks;
  std::vector<SharingStatement> sharing;
  std::vector<FixedStatement> fixed;
  bool is_read_only = false;  // it lies under --extra-quirks

  // Whether its [[fixed]] statements have a say in the entry.
  bool can_overrule(const Quirk& entry) const { return file.parent_path() != entry.file.parent_path(); }
};

using QuirkTables = std::vector<QuirkTable>;

// Whether a [[fixed]] statement of the tables sets the entry aside for this test.
bool is_overruled(const QuirkTables& tables, const Quirk& entry, std::string_view test_name, const Setting& setting);

// The entry that a failure with this outcome needs.
Expectation expectation_for(Outcome failure);

}  // namespace clgl
