#pragma once

#include "base/error.hpp"
#include "bench/inputs.hpp"
#include "cli/compare_options.hpp"

// The part of `clgl compare` that takes benchmark files.
namespace clgl::cli {

// The inputs and the options must outlive it.
class BenchmarksCompared {
 public:
  BenchmarksCompared(std::span<const bench::Input> inputs, const CompareOptions& options);

  bool has_two_files() const { return records_.size() >= 2; }
  // Whether --filter has left no benchmark.
  bool is_filtered_out() const;

  // In the format that the options ask for. These two need two files.
  std::string text() const;
  // Says on standard error what the text does not.
  ExitStatus judge() const;

 private:
  void compare_each_device(std::span<const bench::Record> old_records, std::span<const bench::Record> new_records);
  bool holds_devices(std::size_t input) const;

  std::span<const bench::Input> inputs_;
  const CompareOptions& options_;
  std::vector<bench::Record> records_;
  bench::Comparison whole_;
  std::vector<bench::Comparison> by_device_;
  std::vector<std::string> missing_devices_;  // the ids that only the old folder has
};

}  // namespace clgl::cli
