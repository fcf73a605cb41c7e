#pragma once

#include "bench/comparison.hpp"
#include "bench/inputs.hpp"
#include "cli/command.hpp"

// The part of `clgl compare` that takes benchmark files.
namespace clgl::cli {

struct BenchCompareOptions {
  bool wanted = false;  // one of these options was given
  std::optional<double> threshold;
  bench::Layout layout = bench::Layout::table;
  std::vector<std::string> filters;
};

void add_bench_compare_options(CLI::App& command, BenchCompareOptions& options);

// Folders that hold both runs and benchmarks count as runs.
bool are_benchmarks(std::span<const bench::Input> inputs);

ExitStatus compare_benchmarks(std::span<const bench::Input> inputs, const BenchCompareOptions& options,
                              bool allow_missing);

}  // namespace clgl::cli
