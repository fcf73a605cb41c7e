#include "bench/advice.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "bench/contests.hpp"
#include "bench/units.hpp"

namespace clgl::bench {
namespace {

using Lines = std::vector<std::string>;

std::string share_or_copy(const Contest& contest) {
  const auto figures_at = [&](std::uint64_t size) {
    const auto& times = contest.by_size.at(size);
    return fmt::format("at {}, {} shared and {} copied", frame_text(size), time_text(times.shared),
                       time_text(times.copied));
  };
  Lines ties;
  bool copying_wins_somewhere = false;
  for (const auto& [size, times] : contest.by_size) {
    if (times.is_tie) ties.push_back(frame_text(size));
    copying_wins_somewhere |= !times.is_tie && times.copied < times.shared;
  }
  const auto smallest = contest.by_size.begin()->first;
  const auto largest = contest.by_size.rbegin()->first;
  if (ties.size() == contest.by_size.size()) return fmt::format("a tie at each size ({})", figures_at(largest));

  const auto from = contest.sharing_wins_from();
  if (from == smallest) return fmt::format("share at each size ({})", figures_at(smallest));
  const std::string but = ties.empty() ? "" : fmt::format("; a tie at {}", fmt::join(ties, ", "));
  if (from)
    return fmt::format("share from {} on{} ({}){}", frame_text(*from), copying_wins_somewhere ? ", and copy below" : "",
                       figures_at(*from), but);
  return fmt::format("{}, up to the largest size measured ({}){}", copying_wins_somewhere ? "copy" : "share",
                     figures_at(largest), but);
}

void advise_on_routes(const Curves& curves, Winsys winsys, Lines& lines) {
  const Ranking ranking = rank_routes(curves, "texture/cl_to_gl", winsys);
  if (ranking.leaders.empty()) return;
  Lines figures;
  for (const Curve* curve : ranking.quickest_first)
    figures.push_back(fmt::format("{} {}", name_of(curve->series.route), time_text(curve->seconds.at(ranking.size))));
  std::vector<std::string_view> leaders;
  for (const RouteName route : ranking.leaders) leaders.push_back(name_of(route));
  const std::string choice =
      leaders.size() > 1 ? fmt::format("a tie between {}", fmt::join(leaders, " and "))
                         : fmt::format("{}{}", leaders.front(), figures.size() == 1 ? ", the only one measured" : "");
  lines.push_back(fmt::format("Best route on {}: {} (a {} texture from CL to GL: {}).", name_of(winsys), choice,
                              frame_text(ranking.size), fmt::join(figures, ", ")));
}

void advise_on_streams(const Curves& curves, Winsys winsys, Lines& lines) {
  for (const RouteName route : every_route) {
    for (const Curve* frames : curves.of_family("Stream", winsys, route)) {
      Series series = frames->series;
      series.family = "StreamCalls";
      const auto [size, seconds] = *frames->seconds.rbegin();
      if (series.test_case != "texture" || !curves[series].seconds.contains(size)) continue;
      lines.push_back(fmt::format(
          "  Queued back to back by {} ({}): {:.0f} of {} a second, each holding the calling thread for {}.",
          name_of(route), series.variant, 1 / seconds, frame_text(size), time_text(curves[series].seconds.at(size))));
    }
  }
}

void advise_on_frames(const Curves& curves, Winsys winsys, Lines& lines) {
  constexpr std::pair<const char*, const char*> frames[] = {{"buffer/cl_to_gl", "Buffers from CL to GL"},
                                                            {"buffer/gl_to_cl", "Buffers from GL to CL"},
                                                            {"texture/cl_to_gl", "Textures from CL to GL"},
                                                            {"texture/gl_to_cl", "Textures from GL to CL"}};
  for (const auto& [frame, words] : frames) {
    const auto contest = contest_of(curves, frame, winsys);
    if (!contest.by_size.empty())
      lines.push_back(
          fmt::format("{} on {}: {}.", words, Passage{contest.route, winsys}.in_words(), share_or_copy(contest)));
  }
}

void advise_on_hidden_copies(const Curves& curves, Winsys winsys, Lines& lines) {
  constexpr double growth_of_a_copy = 2;
  Lines flat;
  Lines growing;
  for (const auto* curve : curves.of_family("Acquire", winsys)) {
    if (curve->seconds.size() < 2) continue;
    const double first = curve->seconds.begin()->second;
    const double last = curve->seconds.rbegin()->second;
    (last > growth_of_a_copy * first ? growing : flat)
        .push_back(fmt::format("a {} ({} to {})", curve->series.variant, time_text(first), time_text(last)));
  }
  if (!flat.empty()) lines.push_back(fmt::format("Size does not matter to acquiring {}.", fmt::join(flat, ", ")));
  if (!growing.empty())
    lines.push_back(fmt::format("The driver seems to copy: size slows acquiring {}.", fmt::join(growing, ", ")));
}

void advise_on_batching(const Curves& curves, Winsys winsys, Lines& lines) {
  const auto& by_count = curves[{.family = "AcquireMany", .variant = "buffer", .winsys = winsys}].seconds;
  if (by_count.size() < 2 || !by_count.contains(1)) return;
  const auto [count, together] = *by_count.rbegin();
  const double singly = by_count.at(1) * static_cast<double>(count);
  lines.push_back(fmt::format("{}: {} buffers take {} together, and {} one by one.",
                              singly > clear_lead * together ? "Acquire objects in one call" : "Batching gains nothing",
                              count, time_text(together), time_text(singly)));
}

void advise_on_synchronising(const Curves& curves, Winsys winsys, Lines& lines) {
  const auto time_of = [&](std::string_view method, std::string_view thread) -> std::optional<double> {
    const Series series{.family = "Sync", .variant = fmt::format("{}/{}", method, thread), .winsys = winsys};
    const auto& seconds = curves[series].seconds;
    return seconds.empty() ? std::nullopt : std::optional(seconds.begin()->second);
  };
  const auto finish = time_of("finish", "gl_thread");
  if (!finish) return;
  std::string_view choice = "glFinish, which works everywhere";
  double to_beat = *finish / clear_lead;
  std::string figures = "glFinish " + time_text(*finish);
  for (const auto& [method, words] : {std::pair{"fence", "fence events"}, {"implicit", "acquire and release alone"}}) {
    const auto seconds = time_of(method, "gl_thread");
    if (!seconds) continue;
    figures += fmt::format(", {} {}", method, time_text(*seconds));
    if (*seconds < to_beat) std::tie(choice, to_beat) = std::pair(words, *seconds);
  }
  if (const auto seconds = time_of("finish", "second_thread"))
    figures += ", glFinish with CL on a second thread " + time_text(*seconds);
  lines.push_back(fmt::format("Synchronise with {} ({}).", choice, figures));
}

void advise_on_fills(const Curves& curves, Lines& lines) {
  auto natives = curves.of_family("Fill", std::nullopt);
  std::erase_if(natives, [](const Curve* curve) {
    return curve->series.parameter.axis != "pattern" || curve->series.variant != "native";
  });
  std::uint64_t size = 0;
  for (const auto* native : natives) size = std::max(size, native->seconds.rbegin()->first);

  std::vector<double> speeds;
  Lines quicker_by_kernel;
  for (const auto* native : natives) {
    const Quantity& pattern = native->series.parameter;
    const Curve& kernel = curves[{.family = "Fill", .parameter = pattern, .variant = "kernel"}];
    if (!native->seconds.contains(size) || !kernel.seconds.contains(size)) continue;
    speeds.push_back(native->seconds.at(size) / kernel.seconds.at(size));
    if (speeds.back() > clear_lead) quicker_by_kernel.push_back(std::to_string(pattern.value));
  }
  if (speeds.empty()) return;
  const auto [least, most] = std::minmax_element(speeds.begin(), speeds.end());
  const std::string choice = quicker_by_kernel.empty()
                                 ? "clEnqueueFillBuffer"
                                 : fmt::format("a kernel for patterns of {} bytes", fmt::join(quicker_by_kernel, ", "));
  lines.push_back(fmt::format("Fill with {} (at {} the kernel has {} to {} times the native speed).", choice,
                              bytes_text(size), ratio_text(*least), ratio_text(*most)));
}

}  // namespace

std::vector<std::string> advice(const Record& record) {
  const Curves curves(record);
  Lines lines;
  for (const Winsys winsys : every_winsys) {
    advise_on_routes(curves, winsys, lines);
    advise_on_streams(curves, winsys, lines);
  }
  // The rest differs little between window systems, so it is given for the first.
  const std::size_t on_routes = lines.size();
  for (const Winsys winsys : every_winsys) {
    for (const auto advise : {advise_on_frames, advise_on_hidden_copies, advise_on_batching, advise_on_synchronising})
      advise(curves, winsys, lines);
    if (lines.size() > on_routes) break;
  }
  advise_on_fills(curves, lines);
  return lines;
}

}  // namespace clgl::bench
