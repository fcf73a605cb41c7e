#include "bench/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace clgl::bench {
namespace {

std::vector<double> sorted(Samples samples) {
  std::vector<double> values(samples.begin(), samples.end());
  std::sort(values.begin(), values.end());
  return values;
}

// How U is distributed when both sides come from one population. U counts the pairs in which b is below a.
class NullDistribution {
 public:
  // `ties` is the sum of t³ - t over each group of t equal samples.
  NullDistribution(std::size_t n, std::size_t m, double ties) : pairs_(static_cast<double>(n) * m) {
    constexpr std::size_t most_for_exact = 8;
    const auto all = static_cast<double>(n + m);
    spread_ = std::sqrt(pairs_ / 12 * (all + 1 - ties / (all * (all - 1))));
    if (ties == 0 && std::min(n, m) <= most_for_exact) count_orderings(std::min(n, m), std::max(n, m));
  }

  double pairs() const { return pairs_; }

  double chance_of_at_most(double u) const {
    if (!orderings_.empty()) return orderings_[static_cast<std::size_t>(u)] / orderings_.back();
    return spread_ > 0 ? std::erfc((pairs_ / 2 - u - 0.5) / spread_ / std::sqrt(2.0)) / 2 : 1;
  }

 private:
  // They are the coefficients of the Gaussian binomial, the product of (1 - q^(m + i)) / (1 - q^i).
  void count_orderings(std::size_t n, std::size_t m) {
    orderings_.resize(n * m + 1);
    orderings_[0] = 1;
    for (std::size_t i = 1; i <= n; ++i) {
      for (std::size_t u = n * m; u >= m + i; --u) orderings_[u] -= orderings_[u - m - i];
      for (std::size_t u = i; u <= n * m; ++u) orderings_[u] += orderings_[u - i];
    }
    std::partial_sum(orderings_.begin(), orderings_.end(), orderings_.begin());
  }

  double pairs_;
  double spread_;
  std::vector<double> orderings_;  // with a U of at most the index
};

// The first whole number from `low` on that is not `too_small`.
template <class Predicate>
double first_large_enough(double low, double high, Predicate too_small) {
  while (low < high) {
    const double middle = std::floor((low + high) / 2);
    if (too_small(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// The least ratio b / a that `rank` pairs do not exceed. By bisection, since there can be too many pairs to list.
double ratio_of_rank(const std::vector<double>& a, const std::vector<double>& b, double rank) {
  constexpr int steps_to_full_precision = 64;
  double low = b.front() / a.back();
  double high = b.back() / a.front();
  for (int step = 0; step < steps_to_full_precision; ++step) {
    const double middle = std::sqrt(low) * std::sqrt(high);
    double within = 0;
    for (const double each : a) within += std::upper_bound(b.begin(), b.end(), each * middle) - b.begin();
    (within < rank ? low : high) = middle;
  }
  return high;
}

}  // namespace

double mean(Samples samples) { return std::accumulate(samples.begin(), samples.end(), 0.0) / samples.size(); }

double geometric_mean(Samples samples) {
  double logarithms = 0;
  for (const double sample : samples) logarithms += std::log(sample);
  return std::exp(logarithms / samples.size());
}

double standard_deviation(Samples samples) {
  const double centre = mean(samples);
  double squares = 0;
  for (const double sample : samples) squares += (sample - centre) * (sample - centre);
  return std::sqrt(squares / (samples.size() - 1));
}

double mann_whitney_p(Samples a, Samples b) {
  struct Equals {
    double in_a = 0;
    double in_b = 0;
  };
  std::map<double, Equals> by_value;
  for (const double sample : a) ++by_value[sample].in_a;
  for (const double sample : b) ++by_value[sample].in_b;

  double u = 0;
  double ties = 0;
  double lower_in_b = 0;
  for (const auto& [value, equals] : by_value) {
    const double size = equals.in_a + equals.in_b;
    u += equals.in_a * (lower_in_b + equals.in_b / 2);
    ties += size * size * size - size;
    lower_in_b += equals.in_b;
  }
  const NullDistribution null(a.size(), b.size(), ties);
  return std::min(1.0, 2 * null.chance_of_at_most(std::min(u, null.pairs() - u)));
}

std::optional<Interval> ratio_interval(Samples a, Samples b, double level) {
  const NullDistribution null(a.size(), b.size(), 0);
  const double rank =
      first_large_enough(0, null.pairs(), [&](double u) { return 2 * null.chance_of_at_most(u) <= 1 - level; });
  if (rank == 0) return std::nullopt;
  const auto sorted_a = sorted(a);
  const auto sorted_b = sorted(b);
  return Interval{ratio_of_rank(sorted_a, sorted_b, rank), ratio_of_rank(sorted_a, sorted_b, null.pairs() + 1 - rank)};
}

}  // namespace clgl::bench
