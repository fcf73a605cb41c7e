#pragma once

#include <span>

#include "catalogue/json.hpp"
#include "results/run.hpp"

namespace clgl {

inline constexpr int results_schema = 1;
inline constexpr std::string_view results_file_name = "results.json";

// One test a line, so that two recorded runs can be read with diff.
void write_run(const Run& run, const fs::path& file);

// One file as it is. Like read_runs(), it throws a UserError that names the file and the cause.
Run read_run(const fs::path& file);
// The same for a file that has been read already.
Run run_in(const Json& json, const fs::path& file);

// The files of one path, not yet merged.
std::vector<Run> read_parts(const fs::path& path);

// Each path is a results file or a folder with some in it. Shards and ctest's parts come back merged.
std::vector<Run> read_runs(std::span<const fs::path> paths);

}  // namespace clgl
