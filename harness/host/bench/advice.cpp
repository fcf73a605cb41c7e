#include "bench/advice.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "bench/curves.hpp"
#include "bench/units.hpp"

namespace clgl::bench {
namespace {

using Lines = std::vector<std::string>;

// Medians that are closer than this factor are no ground for advice.
constexpr double clear_lead = 1.1;

std::string share_or_copy(const Contest& contest) {
  const auto figures_at = [&](std::uint64_t size) {
    const auto [shared, copied] = contest.by_size.at(size);
    return fmt::format("at {}, {} shared and {} copied", frame_text(size), time_text(shared), time_text(copied));
  };
  const auto smallest = contest.by_size.begin()->first;
  const auto largest = contest.by_size.rbegin()->first;
  const auto from = contest.sharing_wins_from();
  if (!from) return fmt::format("copy, up to the largest size measured ({})", figures_at(largest));
  if (*from == smallest) return fmt::format("share at each size ({})", figures_at(smallest));
  return fmt::format("share from {} on, and copy below ({})", frame_text(*from), figures_at(*from));
}

void advise_on_frames(const Curves& curves, Winsys winsys, Lines& lines) {
  constexpr std::pair<const char*, const char*> frames[] = {{"buffer/cl_to_gl", "Buffers from CL to GL"},
                                                            {"buffer/gl_to_cl", "Buffers from GL to CL"},
                                                            {"texture/cl_to_gl", "Textures from CL to GL"},
                                                            {"texture/gl_to_cl", "Textures from GL to CL"}};
  for (const auto& [frame, words] : frames) {
    const auto contest = contest_of(curves, frame, winsys);
    if (!contest.by_size.empty())
      lines.push_back(fmt::format("{} on {}: {}.", words, name_of(winsys), share_or_copy(contest)));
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
    for (const auto advise : {advise_on_frames, advise_on_hidden_copies, advise_on_batching, advise_on_synchronising})
      advise(curves, winsys, lines);
    if (!lines.empty()) break;
  }
  advise_on_fills(curves, lines);
  return lines;
}

}  // namespace clgl::bench
