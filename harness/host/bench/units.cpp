#include "bench/units.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace clgl::bench {
namespace {

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

}  // namespace

std::string time_text(double seconds) {
  constexpr std::array units{"ns", "us", "ms", "s"};
  double value = seconds * 1e9;
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) value /= 1000;
  return fmt::format("{} {}", three_digits(value), units[unit]);
}

std::string bytes_text(std::uint64_t bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB"};
  std::size_t unit = 0;
  for (; bytes > 0 && bytes % 1024 == 0 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{} {}", bytes, units[unit]);
}

std::string frame_text(std::uint64_t bytes) {
  return fmt::format("{0}x{0}", std::llround(std::sqrt(static_cast<double>(bytes) / 4)));
}

std::string ratio_text(double ratio) { return ratio < 0.1 ? fmt::format("{:.2g}", ratio) : three_digits(ratio); }

}  // namespace clgl::bench
