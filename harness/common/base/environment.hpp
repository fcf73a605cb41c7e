#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace clgl {

using Environment = std::map<std::string, std::string>;

Environment current_environment();

// For this process and those that it starts.
void set_environment(const Environment& changes);

// An empty variable counts as unset.
std::optional<std::string> environment_variable(const char* name);

// "linux", "windows" or "macos": what `os` in a quirk table is matched against.
std::string_view os_name();

// What stands between the paths of a variable such as PATH.
std::string_view path_list_separator();

// The parts of clgl, found from the running program, so that the tree can be moved.
std::filesystem::path program_path(std::string_view name);
std::filesystem::path module_path(std::string_view name);
std::filesystem::path shipped_quirks_folder();

}  // namespace clgl
