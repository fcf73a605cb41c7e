#pragma once

#include <span>

#include "results/run.hpp"

namespace clgl {

struct Comparison {
  std::string text;
  bool got_worse = false;  // a regression, a new failure or skip, a result that is gone, or an incomplete new run
};

// Two runs are compared as old and new. So are two folders of devices, device by device. Otherwise the text shows where
// the runs differ, and only an incomplete run after the first counts as worse. At most `most_names` tests are named for
// each kind of difference. Throws a UserError if there is nothing to compare.
Comparison compare_runs(std::span<const Run> runs, std::size_t most_names, bool allow_missing = false);

// Says that the new folder lacks a device, and what to do if that is meant.
std::string missing_device_text(std::string_view id, const fs::path& new_folder);

}  // namespace clgl
