#pragma once

#include <optional>
#include <span>

#include "results/benchmark.hpp"

// Times have long tails, so the comparisons go by rank and assume no distribution.
namespace clgl::bench {

using Samples = std::span<const double>;

// None of these takes an empty list.
double mean(Samples samples);
double geometric_mean(Samples samples);
// Of a sample, so it takes at least two.
double standard_deviation(Samples samples);

// The two-sided p-value of the Mann-Whitney U test. Like SciPy's, it is exact if there are no ties and one side has at
// most 8 samples, and otherwise the normal approximation with corrections for ties and continuity.
double mann_whitney_p(Samples a, Samples b);

struct Interval {
  double low;
  double high;
};

// The factors by which `a` can be scaled before that test tells it from `b`: the Hodges-Lehmann interval for b / a.
// Nothing if there are too few samples to reach the confidence level. The samples must be positive.
std::optional<Interval> ratio_interval(Samples a, Samples b, double level);

}  // namespace clgl::bench
