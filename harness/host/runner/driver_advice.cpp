#include "runner/driver_advice.hpp"

#include <fmt/ranges.h>

#include <fstream>

#ifdef __linux__
#include <dlfcn.h>
#include <unistd.h>
#endif

namespace clgl::runner {
namespace {

// As the loader takes it: the first line, with nothing trimmed.
std::string library_named_by(const fs::path& icd_file) {
  std::string line;
  std::getline(std::ifstream(icd_file), line);
  return line;
}

std::string why_library_gives_no_platform(const std::string& library, Seconds patience) {
  if (const auto error = load_error(library, patience)) return fmt::format("its library does not load: {}", *error);
  return fmt::format("{} loads, but finds no hardware or is not an OpenCL driver.", library);
}

#ifdef __linux__
// PoCL's own order of places.
fs::path pocl_cache_folder() {
  if (const auto named = environment_variable("POCL_CACHE_DIR")) return *named;
  const char* own = environment_variable("POCL_KERNEL_CACHE") == "0" ? "pocl/uncached" : "pocl/kcache";
  if (const auto caches = environment_variable("XDG_CACHE_HOME")) return fs::path(*caches) / own;
  if (const auto home = environment_variable("HOME")) return fs::path(*home) / ".cache" / own;
  return fs::path("/tmp") / own;
}
#endif

}  // namespace

fs::path vendors_folder() {
  return environment_variable("OCL_ICD_VENDORS")
      .value_or(environment_variable("OPENCL_VENDOR_PATH").value_or("/etc/OpenCL/vendors"));
}

std::string why_no_loader(const std::string& cause) {
  return fmt::format(
      "There is no OpenCL loader ({}). Install {}.", cause,
      os_name() == "linux" ? "ocl-icd-libopencl1 (Fedora: ocl-icd)" : "your GPU's driver, which brings it");
}

std::optional<std::string> load_error(const std::string& library, Seconds patience) {
  const Ending ending = ask({.task = protocol::Task::load_library, .library = library}, {}, patience).ending;
  if (ending.job_done) return std::nullopt;
  return ending.details.empty() ? ending.message : std::string(trimmed(ending.details));
}

std::string why_no_platform(const fs::path& icd_file, Seconds patience) {
  const auto why = [&]() -> std::string {
    if (!std::ifstream(icd_file)) return "the file cannot be read.";
    const std::string library = library_named_by(icd_file);
    if (trimmed(library).empty()) return "its first line names no library.";
    if (library != trimmed(library) || library.starts_with("\xEF\xBB\xBF"))
      return "the loader takes a space, a carriage return or a byte order mark for part of the library's name. Remove "
             "it.";
    return why_library_gives_no_platform(library, patience);
  };
  return fmt::format("{} gives no platform: {}", icd_file.string(), why());
}

std::string why_no_platform_at_all(Seconds patience) {
  constexpr const char* remedy = "Install your GPU's driver, or PoCL for the CPU.";
  if (os_name() != "linux") return fmt::format("No OpenCL driver is registered. {}", remedy);

  // A variable can name a driver's library, or one .icd file, instead of a folder.
  auto named = nonempty_parts(environment_variable("OCL_ICD_FILENAMES").value_or(""), ":");
  std::error_code unreadable;
  if (fs::is_regular_file(vendors_folder(), unreadable)) named.push_back(vendors_folder().string());
  if (named.empty())
    return fmt::format("No OpenCL driver is registered: there is no .icd file in {}. {}", vendors_folder().string(),
                       remedy);

  std::vector<std::string> lines;
  for (const auto& file : named) {
    lines.push_back(file.ends_with(".icd")
                        ? why_no_platform(file, patience)
                        : fmt::format("{} gives no platform: {}", file, why_library_gives_no_platform(file, patience)));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string why_no_device(const Device& platform) {
  const char* advice = platform.platform == "rusticl"
                           ? "RUSTICL_ENABLE turns its drivers on"
                           : "it supports none of this machine's hardware, or you may not open it";
  return fmt::format("The platform {} has no device: {}.", platform.platform, advice);
}

std::optional<std::string> cache_problem([[maybe_unused]] const Device& platform) {
#ifdef __linux__
  if (platform.platform != "Portable Computing Language") return std::nullopt;
  // PoCL has just tried to make the folder, so this only repeats the attempt to learn the error.
  const fs::path folder = pocl_cache_folder();
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error = {errno, std::generic_category()};
  if (error) {
    return fmt::format(
        "PoCL cannot write its kernel cache, {} ({}), and does not work without it. Set POCL_CACHE_DIR to a folder "
        "that "
        "you may write to.",
        folder.string(), error.message());
  }
#endif
  return std::nullopt;
}

// RTLD_NOLOAD searches for the library as the ICD loader does, and does not load it.
bool names_a_missing_library([[maybe_unused]] const fs::path& icd_file) {
#ifdef __linux__
  const std::string library(trimmed(library_named_by(icd_file)));
  if (library.empty()) return true;
  if (dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr) return false;
  const char* error = dlerror();
  return error != nullptr && contains_any_case(error, "No such file");
#else
  return false;
#endif
}

}  // namespace clgl::runner
