#pragma once

#include <functional>

#include "catalogue/test_spec.hpp"
#include "quirks/table.hpp"

namespace clgl {

struct DraftRequest {
  std::string reason;
  std::string link;
  fs::path folder;  // where a new table goes
  std::function<bool(const TestResult&, Incident)> takes = [](const TestResult&, Incident) { return true; };
  bool states_sharing = false;  // whether to record the sharing that the runs show, too
};

struct Draft {
  QuirkTables additions;      // each with only its new entries; the file may or may not exist
  std::size_t explained = 0;  // failures that the additions explain
  std::size_t left_out = 0;   // unexpected failures that the request did not take
  std::size_t fixed = 0;      // listed failures that passed, which no new entry can mend
};

// Entries for the failures that `tables` do not explain, one for each driver and cause. No pattern matches a test that
// passed where the entry is in force, nor a test of the catalogue that the runs left out.
Draft draft_entries(std::vector<Run> runs, const QuirkTables& tables, const Catalogue& catalogue,
                    const DraftRequest& request);

}  // namespace clgl
