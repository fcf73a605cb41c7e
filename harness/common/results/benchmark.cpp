#include "results/benchmark.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace clgl::bench {

std::vector<double> Result::samples() const {
  std::vector<double> seconds;
  seconds.reserve(timings.size());
  for (const auto& timing : timings) seconds.push_back(timing.seconds);
  return seconds;
}

double Result::median_seconds() const { return timings.empty() ? aggregate_seconds.value_or(0) : median(samples()); }

double median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return std::midpoint(samples[(samples.size() - 1) / 2], samples[samples.size() / 2]);
}

CurveName split_name(std::string_view name) {
  const auto slash = name.rfind('/');
  const auto digits = name.find_last_of("/:") + 1;
  const char* const end = name.data() + name.size();
  std::uint64_t size = 0;
  if (slash == name.npos || std::from_chars(name.data() + digits, end, size).ptr != end || size == 0)
    return {std::string(name)};
  const auto axis = digits > slash + 1 ? name.substr(slash + 1, digits - slash - 2) : "";
  return {std::string(name.substr(0, slash)), std::string(axis), size};
}

}  // namespace clgl::bench
