// A comparison for people: on the terminal, and in Markdown.

#include <fmt/ranges.h>

#include <algorithm>

#include "bench/comparison.hpp"
#include "bench/markdown.hpp"
#include "bench/units.hpp"

namespace clgl::bench {
namespace {

using Texts = std::vector<std::string>;

std::string letter_of(std::size_t record) {
  return record < 26 ? std::string(1, static_cast<char>('A' + record)) : fmt::format("#{}", record + 1);
}

Texts difference_texts(const std::optional<Difference>& difference) {
  if (!difference) return Texts(4);
  const auto& [ratio, interval, p, change] = *difference;
  return {ratio_text(ratio),
          interval ? fmt::format("{}-{}", ratio_text(interval->low), ratio_text(interval->high)) : "",
          p ? fmt::format("{:.2g}", *p) : "", change == Change::same ? "" : std::string(name_of(change))};
}

// The first row is the heading.
using Grid = std::vector<Texts>;

void extend_last_row(Grid& grid, const Texts& texts) {
  grid.back().insert(grid.back().end(), texts.begin(), texts.end());
}

Texts family_texts(const FamilyDifference& family) {
  if (family.compared == 0) return {"0", "", "", "", ""};
  return {std::to_string(family.compared), ratio_text(family.geometric_mean),
          fmt::format("{}-{}", ratio_text(family.lowest), ratio_text(family.highest)), std::to_string(family.slower),
          std::to_string(family.faster)};
}

Grid family_grid(const Comparison& comparison) {
  Grid grid{{"Family"}};
  for (std::size_t i = 1; i < comparison.titles.size(); ++i)
    extend_last_row(grid, {"compared", letter_of(i) + "/A", "range", "slower", "faster"});
  for (const auto& family : comparison.families) {
    grid.push_back({on_one_line(family.name)});
    for (const auto& difference : family.differences) extend_last_row(grid, family_texts(difference));
  }
  if (comparison.in_common == 0) return grid;
  grid.push_back({fmt::format("Geometric mean of the {} in common", comparison.in_common)});
  for (std::size_t i = 1; i < comparison.titles.size(); ++i)
    extend_last_row(grid, {"", ratio_text(comparison.geometric_means[i]), "", "", ""});
  return grid;
}

// Its highest ratio that is a significant slowdown, or 0.
double slowdown_of(const Row* row) {
  double worst = 0;
  for (const auto& cell : row->cells) {
    if (cell.difference && cell.difference->change == Change::slower) worst = std::max(worst, cell.difference->ratio);
  }
  return worst;
}

Grid benchmark_grid(const Comparison& comparison, Detail detail) {
  constexpr std::size_t a_screenful = 20;
  constexpr std::size_t most_slowdowns = 5;
  std::vector<const Row*> rows;
  for (const auto& row : comparison.rows) {
    if (row.measured() > 0) rows.push_back(&row);
  }
  const bool shows_each = detail == Detail::all || rows.size() <= a_screenful;
  if (!shows_each) {
    std::erase_if(rows, [](const Row* row) { return slowdown_of(row) == 0; });
    std::ranges::stable_sort(rows, std::greater(), slowdown_of);
    rows.resize(std::min(rows.size(), most_slowdowns));
  }

  Grid grid{{shows_each ? "Benchmark" : "Slowed most (--all lists every benchmark)", "A"}};
  for (std::size_t i = 1; i < comparison.titles.size(); ++i)
    extend_last_row(grid,
                    {letter_of(i), letter_of(i) + "/A", fmt::format("{:g}% interval", 100 * confidence), "p", ""});
  for (const Row* row : rows) {
    grid.push_back({on_one_line(row->name)});
    for (const auto& cell : row->cells) {
      extend_last_row(
          grid, {cell.state == State::measured ? time_text(cell.median_seconds) : std::string(name_of(cell.state))});
      if (&cell != row->cells.data()) extend_last_row(grid, difference_texts(cell.difference));
    }
  }
  return grid;
}

Texts key_of(const Comparison& comparison) {
  Texts lines;
  for (const auto& title : comparison.titles)
    lines.push_back(fmt::format("{}: {}", letter_of(lines.size()), on_one_line(title)));
  return lines;
}

// What each record lacks, a line for each reason. The grid shows the rest of those that any record has.
void add_gaps(const Comparison& comparison, Texts& notes) {
  constexpr std::size_t most_named = 3;
  for (std::size_t i = 0; i < comparison.titles.size(); ++i) {
    std::map<std::string, Texts> names_by_cause;
    for (const auto& row : comparison.rows) {
      const Cell& cell = row.cells[i];
      if (cell.state == State::measured || (cell.state == State::absent && row.measured() == 0)) continue;
      const auto reason = cell.reason.empty() ? "" : fmt::format(" ({})", first_line(cell.reason));
      names_by_cause[fmt::format("{} in {}{}", name_of(cell.state), letter_of(i), reason)].push_back(row.name);
    }
    for (const auto& [cause, names] : names_by_cause) {
      const auto named = std::span(names).first(std::min(names.size(), most_named));
      notes.push_back(on_one_line(fmt::format("{} {}: {}{}", names.size(), cause, fmt::join(named, ", "),
                                              named.size() < names.size() ? ", ..." : "")));
    }
  }
}

Texts notes_of(const Comparison& comparison) {
  Texts notes;
  add_gaps(comparison, notes);
  if (comparison.in_common == 0) notes.emplace_back("No benchmark was measured in every file.");
  if (const auto untested = comparison.count(Change::untested); untested > 0) {
    notes.push_back(fmt::format(
        "{} untested: too few repetitions, or only their aggregates. A test takes 5 on each side.", untested));
  }
  if (const auto lost = comparison.lost(); lost > 0)
    notes.push_back(fmt::format("{} lost: measured in A, and now unsupported or absent.", lost));
  const auto margin = comparison.threshold > 0 ? fmt::format(" by more than {:g}%", 100 * comparison.threshold) : "";
  notes.push_back(fmt::format("Against A: {} slower{}, {} faster, {} with no significant change{}, {} newly failed.",
                              comparison.count(Change::slower), margin, comparison.count(Change::faster),
                              comparison.count(Change::same), comparison.threshold > 0 ? " of that size" : "",
                              comparison.newly_failed()));
  return notes;
}

Texts markdown_escaped(Texts texts) {
  for (auto& text : texts) text = markdown_text(text);
  return texts;
}

// Each of these two ends in a blank line, and is empty for a grid with only a heading.
std::string plain_grid(const Grid& grid) {
  if (grid.size() == 1) return {};
  std::vector<std::size_t> widths(grid[0].size());
  for (const auto& row : grid) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string table;
  for (const auto& row : grid) {
    std::string line = fmt::format("{:{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) line += fmt::format("{:>{}}", row[i], widths[i] + 2);
    table += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return table + '\n';
}

std::string markdown_grid(const Grid& grid) { return grid.size() == 1 ? "" : markdown_table(grid) + '\n'; }

}  // namespace

std::string as_table(const Comparison& comparison, Detail detail) {
  return fmt::format("{}\n\n{}{}{}\n", fmt::join(key_of(comparison), "\n"), plain_grid(family_grid(comparison)),
                     plain_grid(benchmark_grid(comparison, detail)), fmt::join(notes_of(comparison), "\n"));
}

std::string as_markdown(const Comparison& comparison, Detail detail) {
  return fmt::format("- {}\n\n{}{}- {}\n", fmt::join(markdown_escaped(key_of(comparison)), "\n- "),
                     markdown_grid(family_grid(comparison)), markdown_grid(benchmark_grid(comparison, detail)),
                     fmt::join(markdown_escaped(notes_of(comparison)), "\n- "));
}

}  // namespace clgl::bench
