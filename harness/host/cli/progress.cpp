#include "cli/progress.hpp"

#include <fmt/format.h>
#include <uv.h>

#include "cli/output.hpp"

namespace clgl::cli {

ProgressLine::ProgressLine(std::string device_id)
    : device_id_(std::move(device_id)), on_terminal_(uv_guess_handle(2) == UV_TTY) {}

ProgressLine::~ProgressLine() {
  if (on_terminal_) print_error("\r{}\r", std::string(shown_width_, ' '));
}

void ProgressLine::show(const runner::Progress& progress, std::string_view unit) {
  const auto now = runner::Clock::now();
  if (now - shown_at_ < std::chrono::milliseconds(on_terminal_ ? 100 : 10000)) return;
  shown_at_ = now;
  const auto line = fmt::format("{:.40}: {} of {}{}{}", device_id_, progress.done, progress.total, unit,
                                progress.red > 0 ? fmt::format(", {} unexpected", progress.red) : "");
  shown_width_ = line.size();
  print_error("{}{}", line, on_terminal_ ? '\r' : '\n');
}

}  // namespace clgl::cli
