#pragma once

#include "bench/comparison.hpp"

namespace clgl::cli {

struct CompareOptions {
  std::vector<fs::path> paths;
  std::vector<std::string> filters;
  bench::Layout layout = bench::Layout::table;
  std::optional<double> threshold;
  bool has_format = false;
  bool all = false;
  bool allow_missing = false;
  bool benchmarks = false;
  bool tests = false;

  // Over the tests, where folders hold both. Scripts rely on it, since clgl 0.1 had these options only for benchmarks.
  bool prefers_benchmarks() const { return has_format || !filters.empty(); }

  // Of each list that is for people.
  std::size_t most_lines() const { return all ? SIZE_MAX : 20; }
};

}  // namespace clgl::cli
