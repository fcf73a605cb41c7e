#pragma once

#include <span>

#include "quirks/table.hpp"

// What became of the sharing that the tables' [[sharing]] sections state.
namespace clgl {

struct StatedSharing {
  enum class State { works, lost, untested };

  Passage passage;
  State state;
  std::string cause;     // unless it works
  std::string location;  // the table's file name and the section's line
};

// One for each window system of each statement that is in force for the device.
std::vector<StatedSharing> stated_sharing(const QuirkTables& tables, const Device& device, std::string_view os);

// For the user, if sharing by the route is stated and none of it works.
std::optional<std::string> why_none_is_tested(std::vector<StatedSharing> stated, RouteName route, const Device& device);

// Whether the run has a red Probe.Shares for it.
bool has_red_probe(const Run& run, Passage passage);

// A statement of the sharing that the run shows and the tables do not state yet, for each route and GL vendor. It
// leaves out what another of the runs would have lost by it.
QuirkTables draft_statements(const Run& run, std::span<const Run> runs, const QuirkTables& tables);

}  // namespace clgl
