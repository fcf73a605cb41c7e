#pragma once

#include "runner/process.hpp"
#include "runner/progress.hpp"

namespace clgl::cli {

// One line on standard error that a terminal keeps up to date, and that a log gets now and then.
class ProgressLine {
 public:
  explicit ProgressLine(std::string device_id);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  // `unit` follows the total.
  void show(const runner::Progress& progress, std::string_view unit = "");

 private:
  std::string device_id_;
  bool on_terminal_;
  std::size_t shown_width_ = 0;
  runner::Clock::time_point shown_at_ = runner::Clock::now();
};

}  // namespace clgl::cli
