#include "bench/comparison.hpp"

#include <algorithm>

namespace clgl::bench {
namespace {

Difference difference_of(const Result& before, const Result& after, double threshold) {
  Difference difference{.ratio = after.median_seconds() / before.median_seconds()};
  const auto a = before.samples();
  const auto b = after.samples();
  if (a.size() < 2 || b.size() < 2) return difference;
  difference.p = mann_whitney_p(a, b);
  difference.interval = ratio_interval(a, b, confidence);
  if (!difference.interval) return difference;
  const double limit = (1 + threshold) * (1 + 1e-9);  // rounding must not tell equal times apart
  difference.change = difference.interval->low > limit        ? Change::slower
                      : difference.interval->high < 1 / limit ? Change::faster
                                                              : Change::same;
  return difference;
}

template <class Predicate>
std::size_t count_cells(const Comparison& comparison, Predicate counts) {
  std::size_t count = 0;
  for (const auto& row : comparison.rows) {
    for (const auto& cell : row.cells) count += counts(row, cell) ? 1 : 0;
  }
  return count;
}

void add_geometric_means(Comparison& comparison) {
  std::vector<std::vector<double>> ratios(comparison.titles.size());
  for (const auto& row : comparison.rows) {
    if (row.measured() < row.cells.size()) continue;
    ++comparison.in_common;
    for (std::size_t i = 0; i < ratios.size(); ++i)
      ratios[i].push_back(row.cells[i].median_seconds / row.cells[0].median_seconds);
  }
  if (comparison.in_common == 0) return;
  for (const auto& column : ratios) comparison.geometric_means.push_back(geometric_mean(column));
}

FamilyDifference family_difference(std::span<const Row* const> rows, std::size_t record) {
  FamilyDifference family;
  std::vector<double> ratios;
  for (const Row* row : rows) {
    const auto& difference = row->cells[record].difference;
    if (!difference) continue;
    ratios.push_back(difference->ratio);
    family.slower += difference->change == Change::slower ? 1 : 0;
    family.faster += difference->change == Change::faster ? 1 : 0;
  }
  if (ratios.empty()) return family;
  family.compared = ratios.size();
  family.geometric_mean = geometric_mean(ratios);
  family.lowest = std::ranges::min(ratios);
  family.highest = std::ranges::max(ratios);
  return family;
}

void add_families(Comparison& comparison) {
  std::map<std::string, std::vector<const Row*>> rows_by_family;
  for (const auto& row : comparison.rows) {
    if (row.cells[0].state == State::measured && row.measured() > 1) rows_by_family[row.family].push_back(&row);
  }
  for (const auto& [name, rows] : rows_by_family) {
    Family& family = comparison.families.emplace_back(Family{name});
    for (std::size_t i = 1; i < comparison.titles.size(); ++i) family.differences.push_back(family_difference(rows, i));
  }
}

}  // namespace

std::size_t Row::measured() const {
  return std::count_if(cells.begin(), cells.end(), [](const Cell& cell) { return cell.state == State::measured; });
}

std::size_t Comparison::count(Change change) const {
  return count_cells(
      *this, [&](const Row&, const Cell& cell) { return cell.difference && cell.difference->change == change; });
}

std::size_t Comparison::newly_failed() const {
  return count_cells(*this, [](const Row& row, const Cell& cell) {
    return row.cells[0].state != State::failed && cell.state == State::failed;
  });
}

std::size_t Comparison::lost() const {
  return count_cells(*this, [&](const Row& row, const Cell& cell) {
    const std::string& device = devices[&cell - row.cells.data()];
    const bool is_another_device = !device.empty() && !devices[0].empty() && device != devices[0];
    return !is_another_device && row.cells[0].state == State::measured &&
           (cell.state == State::unsupported || cell.state == State::absent);
  });
}

std::size_t Comparison::undecided() const {
  return count(Change::untested) + count_cells(*this, [](const Row& row, const Cell& cell) {
           return &cell != row.cells.data() && row.cells[0].reason == unusable_time;
         });
}

Comparison compare(std::span<const Record> records, double threshold) {
  Comparison comparison{.titles = titles_of(records), .threshold = threshold};
  for (const auto& record : records) comparison.devices.push_back(record.fact("device_id"));
  std::map<std::string, std::size_t> positions;
  for (std::size_t i = 0; i < records.size(); ++i) {
    for (const auto& result : records[i].results) {
      const auto [position, is_new] = positions.emplace(result.name, comparison.rows.size());
      if (is_new)
        comparison.rows.push_back({result.name, std::string(family_prefix(result.series.route)) + result.series.family,
                                   std::vector<Cell>(records.size())});
      auto& cells = comparison.rows[position->second].cells;
      cells[i] = {result.state, result.reason, result.median_seconds(), result.timings.size()};
      // The first record's results made the first rows, so they have the same positions.
      if (i > 0 && result.state == State::measured && cells[0].state == State::measured)
        cells[i].difference = difference_of(records[0].results[position->second], result, threshold);
    }
  }
  add_geometric_means(comparison);
  add_families(comparison);
  return comparison;
}

std::string formatted(const Comparison& comparison, Layout layout, Detail detail) {
  switch (layout) {
    case Layout::markdown: return as_markdown(comparison, detail);
    case Layout::csv: return as_csv(comparison);
    case Layout::json: return as_json(comparison);
    default: return as_table(comparison, detail);
  }
}

}  // namespace clgl::bench
