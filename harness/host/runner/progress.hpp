#pragma once

#include <functional>

namespace clgl::runner {

// Of the tests or benchmarks that need a worker.
struct Progress {
  std::size_t done = 0;
  std::size_t total = 0;
  std::size_t red = 0;
};

using ShowProgress = std::function<void(const Progress&)>;

}  // namespace clgl::runner
