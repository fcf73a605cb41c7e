#pragma once

#include <span>

#include "base/error.hpp"
#include "quirks/table.hpp"

namespace clgl::cli {

struct RunStatus {
  ExitStatus exit = ExitStatus::as_expected;
  std::string reason;  // where the summaries do not give it already
  bool all_skipped = false;
  std::string device;  // the id of the one that the reason is about, if it is about one
};

// What the runs of one command come to. `stand_in` is true if the reference driver is among them only because no real
// device shares: then it cannot make up for them.
RunStatus exit_status_for(std::span<const Run> runs, const QuirkTables& tables, bool require_sharing, bool stand_in);

}  // namespace clgl::cli
