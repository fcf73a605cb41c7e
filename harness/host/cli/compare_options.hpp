#pragma once

#include "bench/comparison.hpp"

namespace clgl::cli {

struct CompareOptions {
  std::vector<fs::path> paths;
  std::vector<std::string> filters;
  bench::Layout layout = bench::Layout::table;
  std::optional<double> threshold;
  bool all = false;
  bool allow_missing = false;
  bool benchmarks = false;
  bool tests = false;

  // Of each list that is for people.
  std::size_t most_lines() const { return all ? SIZE_MAX : 20; }
};

}  // namespace clgl::cli
