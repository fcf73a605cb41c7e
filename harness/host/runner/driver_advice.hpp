#pragma once

#include "runner/worker.hpp"

// Why an OpenCL driver gives no device or will not work, and what the user can do about it. The ICD loader keeps such
// causes to itself.
namespace clgl::runner {

// Where the ICD loader looks for .icd files.
fs::path vendors_folder();

std::string why_no_loader(const std::string& cause);

// The system's own error, from a worker that tries to load the library. Nothing if it loads.
std::optional<std::string> load_error(const std::string& library, Seconds patience);

// For the driver of one .icd file.
std::string why_no_platform(const fs::path& icd_file, Seconds patience);
// For a loader that was left to find the drivers itself.
std::string why_no_platform_at_all(Seconds patience);

std::string why_no_device(const Device& platform);

// Nothing unless the platform is PoCL and cannot write its cache. It then has no device, or builds no kernel.
std::optional<std::string> cache_problem(const Device& platform);

// Whether the library that the file names is itself not there.
bool names_a_missing_library(const fs::path& icd_file);

}  // namespace clgl::runner
