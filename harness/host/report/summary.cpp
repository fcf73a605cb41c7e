#include "report/summary.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "report/call_text.hpp"
#include "report/commands.hpp"
#include "report/group_patterns.hpp"
#include "report/wording.hpp"
#include "results/worker_results.hpp"

namespace clgl {
namespace {

constexpr std::size_t most_skip_reasons = 8;
constexpr std::size_t most_known_of_a_harm = 3;
constexpr std::size_t most_causes = 10;
constexpr std::size_t most_commands = 24;  // for all causes together
constexpr std::size_t most_message_lines = 4;
constexpr std::size_t most_requirements = 2;
constexpr std::size_t most_hints = 3;
constexpr std::size_t longest_line = 300;

std::string indented(std::string_view text, std::size_t most_lines = 1) {
  std::string lines;
  const auto all = nonempty_parts(text, "\n");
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
    text += fmt::format("  Sharing on {:<5} {}{}\n", fmt::format("{}:", name_of(winsys)),
                        sharing_state(info.by(RouteName::gl_sharing)),
                        info.gl_renderer.empty() ? "" : " [" + info.gl_renderer + "]");
    for (const auto& [route, found] : info.other_routes) {
      if (found.sharing != Sharing::absent)
        text += fmt::format("    by {:<11} {}\n", fmt::format("{}:", name_of(route)), sharing_state(found));
    }
  }
  return text;
}

std::string reason_lines(const std::vector<ResultGroup>& groups, std::size_t most) {
  // The line that counts the others would take the place of the last one.
  const std::size_t shown = groups.size() <= most + 1 ? groups.size() : most;
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    text += fmt::format("{:>7}  {}\n", groups[i].tests.size(), first_line(groups[i].title).substr(0, longest_line));
  }
  if (groups.size() > shown) {
    text += fmt::format("{:>7}  for {}\n", tests_after(groups, shown), count_of(groups.size() - shown, "other reason"));
  }
  return text;
}

std::string skipped_section(const Run& run) {
  const auto groups = group_results(run, {Status::skipped});
  return groups.empty() ? "" : "\nSkipped:\n" + reason_lines(groups, most_skip_reasons);
}

// What the reference driver inherits says nothing about sharing, so all of it gets one line.
std::string known_section(const Run& run) {
  auto groups = group_results(run, {Status::known});
  std::vector<std::string> gaps;
  std::size_t inherited = 0;
  std::erase_if(groups, [&](const ResultGroup& group) {
    const auto& quirk = group.tests.front()->quirk;
    if (!run.device.is_reference() || !quirk || quirk->base_gap.empty()) return false;
    append_if_new(gaps, on_one_line(quirk->base_gap));
    inherited += group.tests.size();
    return true;
  });
  std::string text = groups.empty() ? "" : "\nKnown failures:\n";
  for (const auto& [harm, causes] : by_harm(std::move(groups)))
    text += fmt::format("  {}\n{}", name_of(harm), reason_lines(causes, most_known_of_a_harm));
  if (gaps.empty()) return text;
  return text + fmt::format("\n{} from gaps in {}, which runs the reference driver's kernels: {}.\n",
                            count_of(inherited, "known failure"), run.device.base, fmt::join(gaps, "; "));
}

// Those of the failures that no entry explains, so that a known failure's rule is not blamed for a new one.
std::string broken_rules(const TestResult& result) {
  std::vector<std::string> ids;
  for (const auto& failure : result.failures) {
    if (!failure.known || result.main_failure().known) append_if_new(ids, broken_requirement(result, failure));
  }
  std::erase(ids, "");
  if (ids.empty() && !result.requirements.empty())
    return indented(fmt::format("The test is about {}.", fmt::join(result.requirements, ", ")));
  if (!result.failures.empty()) {
    const auto main = broken_requirement(result, result.main_failure());
    std::stable_partition(ids.begin(), ids.end(), [&](const std::string& id) { return id == main; });
  }
  std::string text;
  for (std::size_t i = 0; i < std::min(ids.size(), most_requirements); ++i)
    text += indented(requirement_in_words(ids[i]), 2);
  return text;
}

// The first test stands for the others, of which there may be thousands.
std::string red_group(const ResultGroup& group, GroupPatterns& patterns) {
  const TestResult& first = *group.tests.front();
  const auto status = group.status == Status::fixed ? "fixed, but still listed:" : name_of(group.status);
  std::string text = fmt::format("\n{} {} {}\n", group.tests.size(), status, first_line(group.title));
  if (group.tests.size() > 1) text += fmt::format("  In {}\n", patterns.describe(group));
  text += fmt::format("  {}{}\n", group.tests.size() > 1 ? "For example, " : "", first.name);
  const std::string failures = failures_in_words(first);
  if (!group.title.ends_with(failures)) text += indented(failures, most_message_lines);
  text += broken_rules(first);
  text += indented(second_try(first));
  constexpr std::size_t most_calls = 5;
  const auto calls = last_calls(first, most_calls);
  if (!calls.empty()) text += "  Its last calls:\n";
  for (const auto& call : calls) text += fmt::format("    {}\n", call);
  std::set<std::string_view> hints;
  for (const auto* test : group.tests) {
    if (!test->hint.empty() && hints.size() < most_hints && hints.insert(test->hint).second)
      text += indented(test->hint);
  }
  return text;
}

std::string lone_commands(const Run& run, Results tests, std::size_t most, std::string_view program) {
  std::erase_if(tests, [&](const TestResult* test) { return lone_rerun(run, *test, program).empty(); });
  const auto is_probe_of_another_route = [](const TestResult* test) {
    return test->route_or_default() != RouteName::gl_sharing && is_probe_result(*test);
  };
  if (std::erase_if(tests, is_probe_of_another_route) > 0 && tests.empty())
    return fmt::format("  To try again:\n    {} devices\n", shell_word(std::string(program)));
  if (tests.empty()) return {};
  std::string text = "  To run again:\n";
  for (std::size_t i = 0; i < std::min(tests.size(), most); ++i) {
    text += fmt::format("    {}\n", lone_rerun(run, *tests[i], program));
  }
  if (tests.size() > most) text += fmt::format("    ... and {} more\n", tests.size() - most);
  if (tests.front()->verdict == Verdict::fixed || run.os != "linux") return text;
  return text +
         fmt::format("  To write it as a C program:\n    {}\n", repro_command(run, tests.front()->name, program));
}

std::string rerun_commands(const Run& run, const Results& tests, std::size_t most, std::string_view program) {
  std::string text = lone_commands(run, tests, most, program);
  if (std::ranges::any_of(tests, [](const TestResult* test) { return may_need_earlier_tests(*test); }))
    text += fmt::format("  To run again with the tests that ran before it:\n    {}\n", whole_rerun(run, program));
  return text;
}

std::string red_section(const Run& run, std::string_view program) {
  const auto groups = group_results(run, {Status::unexpected, Status::flaky, Status::fixed});
  const auto shown = std::min(groups.size(), most_causes);
  const std::size_t commands = tests_after(groups, 0) <= most_commands ? most_commands : 2;
  std::string text;
  GroupPatterns patterns(run);
  for (std::size_t i = 0; i < shown; ++i) {
    text += red_group(groups[i], patterns) + rerun_commands(run, groups[i].tests, commands, program);
  }
  if (groups.size() > shown) {
    text += fmt::format("\nThe report has {} more, with {}.\n", count_of(tests_after(groups, shown), "test"),
                        count_of(groups.size() - shown, "other cause"));
  }
  return text;
}

// Known failures too, since how often a listed flake strikes is worth knowing.
std::string repetitions_section(const Run& run) {
  Results failed;
  for (const auto& test : run.tests) {
    if (test.passed_and_failed()) failed.push_back(&test);
  }
  if (failed.empty()) return {};
  std::stable_sort(failed.begin(), failed.end(), [](const TestResult* a, const TestResult* b) {
    return a->repetitions->failed > b->repetitions->failed;
  });
  std::string text = "\nFailed in some repetitions:\n";
  for (std::size_t i = 0; i < std::min(failed.size(), most_commands); ++i) {
    const Repetitions& counts = *failed[i]->repetitions;
    text += fmt::format("{:>7} of {}  {}{}\n", counts.failed, counts.runs, failed[i]->name,
                        failed[i]->is_red() ? "" : " (known)");
  }
  if (failed.size() > most_commands) text += fmt::format("    ... and {} more\n", failed.size() - most_commands);
  return text;
}

}  // namespace

std::string summary(const Run& run, const fs::path& device_folder, std::string_view program) {
  const Counts counts(run.tests);
  std::string text = device_section(run) + skipped_section(run) + known_section(run) + red_section(run, program) +
                     repetitions_section(run);
  text += table_advice(run, device_folder, program);
  text += fmt::format("\n{}: {} in {:.1f} s\n", run.device.id, to_string(counts), run.seconds);
  for (const auto& caveat : caveats(run)) text += caveat + '\n';
  return clean_text(text);
}

}  // namespace clgl
