#include "bench/inputs.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "bench/files.hpp"
#include "results/files.hpp"
#include "results/json_file.hpp"

namespace clgl::bench {

Input::Input(fs::path path) : path_(std::move(path)) {
  std::error_code ignored;
  if (!fs::is_directory(path_, ignored)) file_.emplace(read_benchmark_json(path_));
}

bool Input::has_runs() const {
  return !has_benchmarks() || (!file_ && !find_files_named(path_, results_file_name).empty());
}

bool Input::has_benchmarks() const {
  return file_ ? file_->contains("benchmarks") : !find_files_named(path_, file_name).empty();
}

std::vector<Run> Input::parts() const {
  if (!file_) return read_parts(path_);
  std::vector<Run> parts;
  parts.push_back(run_in(*file_, path_));
  return parts;
}

std::vector<Record> Input::records() const {
  if (file_) return {record_in(*file_, path_)};
  std::vector<Record> records;
  for (const auto& file : find_files_named(path_, file_name)) records.push_back(read_record(file));
  if (records.empty()) throw UserError(fmt::format("{}: the folder holds no {}", path_.string(), file_name));
  return records;
}

}  // namespace clgl::bench
