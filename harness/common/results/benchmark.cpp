#include "results/benchmark.hpp"

#include <algorithm>
#include <numeric>

namespace clgl::bench {
namespace {

std::string name_step(std::string_view part) { return part.empty() ? "" : '/' + std::string(part); }

std::string name_step(const Quantity& quantity) {
  if (quantity.value == 0) return "";
  return name_step((quantity.axis.empty() ? "" : quantity.axis + ':') + std::to_string(quantity.value));
}

}  // namespace

std::string Series::subject() const { return family + name_step(test_case) + name_step(parameter); }

std::string Series::name() const {
  return std::string(family_prefix(route)) + subject() + name_step(variant) + name_step(winsys ? name_of(*winsys) : "");
}

std::string Spec::name() const { return series.name() + name_step(size); }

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

Result result_for(const Spec& spec, State state, std::string reason) {
  return {.name = spec.name(), .state = state, .reason = std::move(reason), .series = spec.series, .size = spec.size};
}

}  // namespace clgl::bench
