#pragma once

#include "bench/record.hpp"
#include "catalogue/json.hpp"
#include "results/run.hpp"

namespace clgl::bench {

// A path that may hold runs or benchmarks. A file is read only once, because a pipe cannot be read again.
// Each function throws a UserError that names the file and the cause.
class Input {
 public:
  explicit Input(fs::path path);

  const fs::path& path() const { return path_; }

  // A file goes by what is in it, and a folder by the names of its files. What holds no benchmarks counts as runs,
  // whose reader then says what is wrong with it.
  bool has_runs() const;
  bool has_benchmarks() const;

  // Not yet merged.
  std::vector<Run> parts() const;
  std::vector<Record> records() const;

 private:
  fs::path path_;
  std::optional<Json> file_;  // nothing for a folder
};

}  // namespace clgl::bench
