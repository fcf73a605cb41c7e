#pragma once

#include <functional>

#include "quirks/verdicts.hpp"
#include "runner/progress.hpp"
#include "runner/subject.hpp"

namespace clgl::runner {

inline constexpr std::string_view picture_folder_name = "images";

struct RunSettings {
  std::size_t jobs = 1;
  std::optional<Seconds> timeout;
  bool fail_fast = false;
  bool resume = false;
  fs::path folder;  // the device's own, for the journal and the pictures
};

// Runs the tests on one device and judges them. `run` comes with what describes the request: the device, the
// selection and the like. An interrupted run comes back too, marked incomplete.
Run run_on_device(Run run, const Subject& subject, const Catalogue& tests, const DeviceQuirks& quirks,
                  const RunSettings& settings, const ShowProgress& show_progress);

}  // namespace clgl::runner
