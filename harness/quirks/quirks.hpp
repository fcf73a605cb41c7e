#pragma once

#include <span>

#include "catalogue/test_spec.hpp"
#include "quirks/table.hpp"

namespace clgl {

// Every .toml file in the folders. Throws a UserError with the file and line of each mistake.
QuirkTables load_quirk_tables(std::span<const fs::path> folders);

// The entries of the tables that were written for one device, and the verdicts that follow from them.
class DeviceQuirks {
 public:
  DeviceQuirks(const QuirkTables& tables, const Device& device, std::string_view os);

  // The entry that keeps the test from running, if there is one.
  std::optional<QuirkNote> forbids(const TestSpec& test) const;

  // Sets the verdict, the quirk and the hint afresh.
  void judge(TestResult& result) const;

 private:
  // Indexes of `quirks_`, for the tests of one window system.
  struct Entries {
    std::vector<std::size_t> in_force;
    std::vector<std::size_t> for_other_versions;
  };

  template <class Predicate>
  const Quirk* find(const std::vector<std::size_t>& entries, std::string_view test_name, Predicate predicate) const;
  void judge_failure(TestResult& result) const;
  std::string near_miss(const TestResult& failure) const;

  Device device_;
  std::vector<Quirk> quirks_;
  std::map<std::optional<Winsys>, Entries> entries_;
};

// Gives a recorded run the verdicts that it would get from these tables.
void judge_again(Run& run, const QuirkTables& tables);

}  // namespace clgl
