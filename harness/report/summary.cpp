#include "report/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "report/commands.hpp"
#include "report/wording.hpp"

namespace clgl {
namespace {

constexpr std::size_t most_skip_reasons = 8;
constexpr std::size_t most_causes = 10;
constexpr std::size_t most_commands = 24;  // for all causes together
constexpr std::size_t most_message_lines = 4;
constexpr std::size_t most_requirements = 2;
constexpr std::size_t longest_line = 300;

std::string indented(std::string_view text, std::size_t most_lines = 1) {
  std::string lines;
  const auto all = split(text, "\n");
  for (std::size_t i = 0; i < std::min(all.size(), most_lines); ++i) {
    lines += fmt::format("    {}{}\n", all[i].substr(0, longest_line), all[i].size() > longest_line ? "..." : "");
  }
  return lines;
}

std::size_t tests_after(const std::vector<ResultGroup>& groups, std::size_t shown) {
  std::size_t count = 0;
  for (std::size_t i = shown; i < groups.size(); ++i) count += groups[i].tests.size();
  return count;
}

std::string device_section(const Run& run) {
  std::string text = fmt::format("{}: {}, driver {}{}\n", run.device.id, trimmed(run.device.name),
                                 trimmed(run.device.driver_version), run.label.empty() ? "" : " (" + run.label + ")");
  for (const auto& [winsys, info] : run.device.winsys) {
    text += fmt::format("  Sharing on {:<5} {}{}\n", fmt::format("{}:", name_of(winsys)), sharing_state(info),
                        info.gl_renderer.empty() ? "" : " [" + info.gl_renderer + "]");
  }
  return text;
}

std::string reasons_section(const Run& run, Status status, std::string_view heading) {
  const auto groups = group_results(run, {status});
  if (groups.empty()) return {};
  std::string text = fmt::format("\n{}:\n", heading);
  for (std::size_t i = 0; i < std::min(groups.size(), most_skip_reasons); ++i) {
    text += fmt::format("{:>7}  {}\n", groups[i].tests.size(), first_line(groups[i].title).substr(0, longest_line));
  }
  if (groups.size() > most_skip_reasons) {
    text += fmt::format("{:>7}  for {}\n", tests_after(groups, most_skip_reasons),
                        count_of(groups.size() - most_skip_reasons, "other reason"));
  }
  return text;
}

// The first test stands for the others, of which there may be thousands.
std::string red_group(const Run& run, const ResultGroup& group, std::size_t commands, std::string_view program) {
  const TestResult& first = *group.tests.front();
  std::string text = fmt::format("\n{}, {}: {}\n",
                                 group.status == Status::fixed   ? "Fixed, but still listed as failing"
                                 : group.status == Status::flaky ? "Flaky"
                                                                 : "Unexpected",
                                 count_of(group.tests.size(), "test"), first_line(group.title));
  text += fmt::format("  {}\n", first.name);
  if (!group.title.ends_with(first.message)) text += indented(first.message, most_message_lines);
  for (std::size_t i = 0; i < std::min(first.requirements.size(), most_requirements); ++i) {
    text += indented(requirement_in_words(first.requirements[i]));
  }
  text += indented(second_try(first));
  std::set<std::string_view> hints;
  for (const auto* test : group.tests) {
    if (!test->hint.empty() && hints.size() < 3 && hints.insert(test->hint).second) text += indented(test->hint);
  }
  text += "  To run again:\n";
  for (std::size_t i = 0; i < std::min(group.tests.size(), commands); ++i) {
    text += fmt::format("    {}\n", rerun_command(run, group.tests[i]->name, program));
  }
  if (group.tests.size() > commands) text += fmt::format("    ... and {} more\n", group.tests.size() - commands);
  return text;
}

std::string red_section(const Run& run, std::string_view program) {
  const auto groups = group_results(run, {Status::unexpected, Status::flaky, Status::fixed});
  const auto shown = std::min(groups.size(), most_causes);
  const std::size_t commands = tests_after(groups, 0) <= most_commands ? most_commands : 3;
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) text += red_group(run, groups[i], commands, program);
  if (groups.size() > shown) {
    text += fmt::format("\nThe report has {} more, with {}.\n", count_of(tests_after(groups, shown), "test"),
                        count_of(groups.size() - shown, "other cause"));
  }
  return text;
}

}  // namespace

std::string summary(const Run& run, const fs::path& device_folder, std::string_view program,
                    std::span<const fs::path> quirk_folders) {
  const Counts counts(run.tests);
  std::string text = device_section(run) + reasons_section(run, Status::skipped, "Skipped") +
                     reasons_section(run, Status::known, "Known failures") + red_section(run, program);
  if (counts[Status::unexpected] + counts[Status::flaky] > 0) {
    text +=
        fmt::format("\nTo record these failures as known (--filter takes one cause at a time):\n  {} --reason {}\n",
                    quirks_command("add", device_folder, program, quirk_folders), shell_word("Not yet investigated."));
  }
  if (counts[Status::fixed] > 0) {
    text += fmt::format("\nTo list the entries that are no longer needed:\n  {}\n",
                        quirks_command("check", device_folder, program, quirk_folders));
  }
  text += fmt::format("\n{}: {} in {:.1f} s\n", run.device.id, to_string(counts), run.seconds);
  for (const auto& caveat : caveats(run)) text += caveat + '\n';
  return clean_text(text);
}

}  // namespace clgl
