#pragma once

#include <map>
#include <span>

#include "catalogue/json.hpp"
#include "report/change.hpp"
#include "report/test_table.hpp"

// What differs between test runs. All of it points into the runs, which must outlive it.
namespace clgl {

// Tests under a line that says what they have in common, such as "pass -> fail: N of N texels differ".
using TestGroups = std::map<std::string, std::vector<TestRow>>;

// Something that the probe found to be otherwise than before.
struct SettingChange {
  std::string what;  // "Sharing on glx"
  std::string before;
  std::string after;
};

// One device's old run against its new one. Either is null if only one of two folders has the device.
struct OldAndNew {
  const Run* old_run = nullptr;
  const Run* new_run = nullptr;
  std::vector<SettingChange> settings;
  std::vector<std::string_view> extensions_came;
  std::vector<std::string_view> extensions_went;
  std::map<Change, TestGroups> changes;
  std::size_t in_both = 0;
  std::string complaint;  // about results that are missing, or the failures of a new device
  bool got_worse = false;

  std::size_t count(Change change) const;
};

// Runs are numbered from 1.
using RunNumbers = std::vector<std::size_t>;

// Where runs differ that are not an old and a new one.
struct Differences {
  std::map<RunNumbers, std::vector<std::string_view>> extensions;  // that only these runs have
  TestGroups tests;
  std::size_t test_count = 0;  // with those that do not differ
};

struct Comparison {
  std::span<const Run> runs;
  std::vector<OldAndNew> devices;
  bool is_device_by_device = false;
  std::optional<Differences> differences;  // instead of `devices`
  bool got_worse = false;  // a regression, a new failure or skip, a result that is gone, or an incomplete new run
};

// Two runs are compared as old and new. So are two folders of devices, device by device. Otherwise it finds where the
// runs differ, and only an incomplete run after the first counts as worse. Throws a UserError if there is nothing to
// compare.
Comparison compare_runs(std::span<const Run> runs, bool allow_missing = false);

// For people. At most `most_names` tests are named for each kind of difference.
std::string comparison_text(const Comparison& comparison, std::size_t most_names);
std::string comparison_markdown(const Comparison& comparison, std::size_t most_names);
// For programs, with every test that differs.
Json comparison_json(const Comparison& comparison);

// Says that the new folder lacks a device, and what to do if that is meant.
std::string missing_device_text(std::string_view id, const fs::path& new_folder);

}  // namespace clgl
