#include "bench/summary.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "bench/advice.hpp"
#include "bench/curves.hpp"
#include "bench/units.hpp"

namespace clgl::bench {
namespace {

std::string not_measured_text(const Record& record, State state, std::string_view rerun) {
  std::map<std::string, std::vector<std::string>> names_by_reason;
  for (const auto& result : record.results) {
    if (result.state == state) names_by_reason[std::string(first_line(result.reason))].push_back(result.name);
  }
  std::string text;
  for (const auto& [reason, names] : names_by_reason) {
    const auto others = names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "";
    text += fmt::format("{}: {}{}: {}\n", name_of(state), names.front(), others, reason);
    if (state == State::failed) text += fmt::format("  {}{}\n", rerun, shell_word(names.front()));
  }
  return text;
}

// A line for each curve, under a heading of sizes wherever those change.
std::string medians_text(const Record& record) {
  const Curves curves(record);
  std::size_t width = 0;
  for (const auto& curve : curves.all()) width = std::max(width, curve.series.name().size());

  std::string text;
  std::string last_sizes;
  for (const auto& curve : curves.all()) {
    std::string sizes;
    std::string times;
    for (const auto& [size, seconds] : curve.seconds) {
      if (size > 0) sizes += fmt::format("{:>12}", size_text(curve.axis, size));
      times += fmt::format("{:>12}", time_text(seconds));
    }
    if (sizes != last_sizes) text += sizes.empty() ? "\n" : fmt::format("\n  {:{}}{}\n", "", width, sizes);
    text += fmt::format("  {:{}}{}\n", curve.series.name(), width, times);
    last_sizes = sizes;
  }
  return text;
}

}  // namespace

std::string counts_text(const Record& record) {
  return fmt::format("{} measured, {} unsupported, {} failed", record.count(State::measured),
                     record.count(State::unsupported), record.count(State::failed));
}

std::string summary(const Record& record, std::string_view rerun) {
  std::string text = fmt::format("{}: {}, driver {}\n{}\n", record.fact("device_id"), record.fact("cl_device"),
                                 record.fact("cl_driver_version"), medians_text(record));
  for (const State state : {State::unsupported, State::failed}) text += not_measured_text(record, state, rerun);
  text += fmt::format("{}: {}\n", counts_text(record), record.source.string());
  if (const auto lines = advice(record); !lines.empty())
    text += fmt::format("\nAdvice{}\n  {}\n", record.fact("plan") == "full" ? "" : " (rough: this was not a full run)",
                        fmt::join(lines, "\n  "));
  return printable(text);
}

}  // namespace clgl::bench
