#include "gl/egl_drivers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "cl/library.hpp"

namespace clgl::gl {
namespace {

// Where libglvnd looks.
std::vector<std::string> egl_vendor_files() {
  if (const auto named = environment_variable("__EGL_VENDOR_LIBRARY_FILENAMES")) return nonempty_parts(*named, ":");
  const std::string folders = environment_variable("__EGL_VENDOR_LIBRARY_DIRS")
                                  .value_or("/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d");
  std::vector<std::string> files;
  for (const auto& folder : nonempty_parts(folders, ":")) {
    std::error_code no_folder;
    for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
      if (entry.path().extension() == ".json") files.push_back(entry.path().string());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

std::vector<std::string> egl_driver_errors() {
  std::vector<std::string> errors;
  for (const auto& file : egl_vendor_files()) {
    try {
      const cl::Library driver(nlohmann::json::parse(std::ifstream(file)).at("ICD").at("library_path"));
    } catch (const nlohmann::json::exception&) {
      errors.push_back(fmt::format("{} cannot be read, or names no library", file));
    } catch (const std::runtime_error& error) {
      errors.push_back(fmt::format("the driver of {} does not load: {}", file, error.what()));
    }
  }
  return errors;
}

}  // namespace clgl::gl
