#pragma once

#include "base/files.hpp"
#include "catalogue/json.hpp"

namespace clgl {

inline constexpr std::uintmax_t max_json_bytes = 128 << 20;
inline constexpr int max_json_depth = 32;

// Throws a UserError of one line for a file that is empty, cut short, not JSON or past the limits.
Json read_json_file(const fs::path& file);
// The same for a file that has been read already.
Json parse_json_file(std::string_view text, const fs::path& file);

// The path itself if it is a file, or else the files of that name at most four folders down, sorted.
std::vector<fs::path> find_files_named(const fs::path& path, std::string_view name);

// Whether the path is a folder with devices' folders in it, and neither a file nor the folder of one of that name.
bool is_folder_of_devices(const fs::path& path, std::string_view name);

// What a reader threw, as a part of one line and without the library's prefix.
std::string json_problem(const std::exception& error);

}  // namespace clgl
