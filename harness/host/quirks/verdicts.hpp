#pragma once

#include "catalogue/test_spec.hpp"
#include "quirks/pattern_index.hpp"
#include "quirks/stated_sharing.hpp"

namespace clgl {

// The entries of the tables that were written for one device, and the verdicts that follow from them.
class DeviceQuirks {
 public:
  DeviceQuirks(const QuirkTables& tables, const Device& device, std::string_view os);

  // The entry that keeps the test from running, if there is one.
  std::optional<QuirkNote> forbids(const TestSpec& test) const;

  // Sets the verdict, the quirk and the hint afresh.
  void judge(TestResult& result) const;

  // Gives the run a failure of Probe.Shares for each stated sharing that is lost, whichever tests it was asked for.
  void record_lost_sharing(Run& run) const;

 private:
  using Entries = std::vector<const Quirk*>;
  // The entries that list one test.
  struct Listing {
    Entries in_force;
    Entries for_other_versions;
    Entries overruled;
  };

  Listing listing_of(std::string_view test_name, std::optional<Winsys> winsys) const;
  std::string near_miss(const TestResult& failure, const Listing& listing) const;

  Device device_;
  std::string os_;
  std::vector<Quirk> quirks_;
  std::vector<DriverPattern> drivers_;  // of each entry's table
  QuirkTables with_fixed_;              // the tables that have [[fixed]] statements
  PatternIndex patterns_;
  std::vector<StatedSharing> stated_;
};

// Whether the hint of this result says that an entry would match but for its range of versions.
bool misses_by_version(const TestResult& result);

// Gives a recorded run the verdicts that it would get from these tables.
void judge_again(Run& run, const QuirkTables& tables);

}  // namespace clgl
