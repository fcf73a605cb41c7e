#pragma once

#include "catalogue/test_spec.hpp"
#include "cli/run_status.hpp"

// What `clgl run --bisect` tells `git bisect run`.
namespace clgl::cli {

// The values are git's exit statuses. It would take clgl's own 2 and 3 for a bad commit.
enum class BisectAnswer { good = 0, bad = 1, skip = 125 };
// For wrong usage and a bad file: git then ends the search.
inline constexpr int stop_bisecting = 128;

struct BisectVerdict {
  BisectAnswer answer;
  std::string reason;
};

// By what the `selected` tests and their workers did, whatever the quirk tables make of it. `stand_in` is as for
// exit_status_for().
BisectVerdict bisect_verdict(std::span<const Run> runs, const Catalogue& selected, const RunStatus& status,
                             bool stand_in);

// Prints the verdict, and gives its exit status.
ExitStatus tell_bisect(const BisectVerdict& verdict);

}  // namespace clgl::cli
