#include "report/history_formats.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "bench/markdown.hpp"
#include "bench/units.hpp"
#include "report/wording.hpp"

namespace clgl {
namespace {

// Each cell is set to the right, under its heading.
std::string history_row(std::span<const std::string> headings, std::span<const std::string> cells,
                        std::string_view rest) {
  constexpr std::size_t least_width = 7;
  std::string row;
  for (std::size_t i = 0; i < cells.size(); ++i)
    row += fmt::format("  {:>{}}", on_one_line(cells[i]), std::max(headings[i].size(), least_width));
  return fmt::format("{}{}{}\n", row, rest.empty() ? "" : "  ", on_one_line(rest));
}

using HistoryGrid = std::vector<std::vector<std::string>>;

std::string history_section(std::string_view device, std::string_view key, HistoryGrid grid, std::size_t most_rows) {
  const std::size_t rows = grid.size() - 1;
  if (rows > most_rows) grid.resize(most_rows + 1);
  return clean_text(
      fmt::format("### History of {}\n\n{}\n\n{}{}", markdown_text(device), key, markdown_table(grid),
                  rows > most_rows ? fmt::format("\n... and {} more (--all lists them)\n", rows - most_rows) : ""));
}

}  // namespace

std::string history_text(const History& history, std::size_t most_causes) {
  std::vector<std::string> versions;
  for (const auto& release : history.releases) versions.push_back(release.version);
  std::string text = fmt::format("History of {} over drivers {}\n", history.device, fmt::join(versions, ", "));
  const auto changed = static_cast<std::size_t>(
      std::ranges::count_if(history.causes, [](const CauseHistory& cause) { return !cause.events.empty(); }));
  if (changed == 0) {
    text += "  No cause came or went.\n";
  } else {
    text += history_row(versions, versions, "failing tests; ? where they did not run or failed in another way");
  }
  for (const auto& cause : std::span(history.causes).first(std::min(changed, most_causes))) {
    std::vector<std::string> cells;
    for (const auto& state : cause.states) cells.push_back(state.is_untold() ? "?" : std::to_string(state.failing));
    text += history_row(versions, cells,
                        fmt::format("{} ({}): {}", course_in_words(history, cause), name_of(cause.harm), cause.title));
  }
  if (changed > most_causes) text += fmt::format("  ... and {} more\n", changed - most_causes);
  if (const auto steady = history.causes.size() - changed; steady > 0)
    text += fmt::format("  {} not seen to come or go.\n", count_of(steady, "cause was", "causes were"));
  return clean_text(text);
}

std::string history_text(const BenchmarkHistory& history, std::size_t most_lines) {
  auto headings = history.versions;
  headings.emplace_back("last/first");
  std::string text = fmt::format("History of {}: median times, the largest change first\n", history.device);
  text += history_row(headings, headings, "");
  for (const auto& line : std::span(history.lines).first(std::min(history.lines.size(), most_lines))) {
    std::vector<std::string> cells;
    for (const auto& time : line.seconds) cells.push_back(time ? bench::time_text(*time) : "-");
    cells.push_back(bench::ratio_text(line.ratio()));
    text += history_row(headings, cells, line.name);
  }
  if (history.lines.size() > most_lines) text += fmt::format("  ... and {} more\n", history.lines.size() - most_lines);
  return clean_text(text);
}

std::string history_markdown(const History& history, std::size_t most_causes) {
  HistoryGrid grid{{"Cause"}};
  for (const auto& release : history.releases) grid[0].push_back(release.version);
  grid[0].insert(grid[0].end(), {"Course", "Harm"});
  for (const auto& cause : history.causes) {
    auto& row = grid.emplace_back(std::vector{cause.title});
    for (const auto& state : cause.states) row.push_back(state.is_untold() ? "?" : std::to_string(state.failing));
    row.insert(row.end(), {course_in_words(history, cause), std::string(name_of(cause.harm))});
  }
  return history_section(history.device,
                         "Failing tests in each version; ? where they did not run or failed in another way.",
                         std::move(grid), most_causes);
}

std::string history_markdown(const BenchmarkHistory& history, std::size_t most_lines) {
  HistoryGrid grid{{"Benchmark"}};
  grid[0].insert(grid[0].end(), history.versions.begin(), history.versions.end());
  grid[0].emplace_back("last/first");
  for (const auto& line : history.lines) {
    auto& row = grid.emplace_back(std::vector{line.name});
    for (const auto& time : line.seconds) row.push_back(time ? bench::time_text(*time) : "-");
    row.push_back(bench::ratio_text(line.ratio()));
  }
  return history_section(history.device, "Median times, the largest change first.", std::move(grid), most_lines);
}

Json history_json(const History& history) {
  Json json{{"device", history.device}, {"causes", Json::array()}};
  for (const auto& release : history.releases) json["versions"].push_back(release.version);
  for (const auto& cause : history.causes) {
    Json& fields = json["causes"].emplace_back(Json{{"title", cause.title},
                                                    {"harm", name_of(cause.harm)},
                                                    {"flaky", cause.is_flaky},
                                                    {"tests", cause.tests},
                                                    {"events", Json::array()}});
    for (const auto& state : cause.states)
      fields["failing"].push_back(state.is_untold() ? Json() : Json(state.failing));
    for (const auto& [kind, release, is_exact] : cause.events) {
      fields["events"].push_back({{"event", kind == CauseEvent::Kind::came ? "came" : "went"},
                                  {"version", history.releases[release].version},
                                  {"or_earlier", !is_exact}});
    }
  }
  return json;
}

}  // namespace clgl
