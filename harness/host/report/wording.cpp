#include "report/wording.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/lists.hpp"
#include "catalogue/json.hpp"
#include "catalogue/requirements.hpp"
#include "results/worker_results.hpp"

namespace clgl {
namespace {

std::string when_run_alone(const TestResult& result) {
  if (!result.alone) return {};
  if (result.alone == Outcome::pass) return "It passed when run alone: a flake, or state left by an earlier test.";
  if (result.alone == result.outcome) return "It happened again when run alone.";
  return fmt::format("When run alone, its outcome was {}.", name_of(*result.alone));
}

// "It failed 3 of 100 times." Empty unless it was repeated and failed.
std::string how_often(const TestResult& result) {
  if (!result.repetitions || result.repetitions->failed == 0) return {};
  const Repetitions& counts = *result.repetitions;
  if (is_worker_result(result)) return fmt::format("It happened to {}.", count_of(counts.failed, "worker"));
  return fmt::format("It failed {} of {}.", counts.failed, count_of(counts.runs, "time"));
}

}  // namespace

std::string clean_text(std::string_view text) {
  std::string clean = printable(text);
  if (std::all_of(clean.begin(), clean.end(), [](unsigned char c) { return c < 0x80; })) return clean;
  clean = Json::parse(json_text(clean)).get<std::string>();
  for (std::size_t i = 0; i < clean.size(); ++i) {
    const auto rest = std::string_view(clean).substr(i);
    // The second block of control characters, and the two characters that XML forbids.
    if (rest.starts_with('\xc2') && static_cast<unsigned char>(rest[1]) < 0xa0) clean.replace(i, 2, "  ");
    if (rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf")) clean[i + 2] = '\xbd';
  }
  return clean;
}

std::string to_string(const Counts& counts) {
  std::string text = fmt::format("{} passed", counts[Status::passed]);
  for (const auto status :
       {Status::unexpected, Status::flaky, Status::fixed, Status::known, Status::observed, Status::skipped}) {
    if (counts[status] > 0) text += fmt::format(", {} {}", counts[status], name_of(status));
  }
  return text;
}

std::string sharing_state(const RouteInfo& info) {
  const auto with_detail = [&](const std::string& state) {
    return info.detail.empty() ? state : fmt::format("{}: {}", state, first_line(info.detail));
  };
  switch (info.sharing) {
    case Sharing::advertised: return "works";
    case Sharing::unadvertised: return "works, though not advertised";
    case Sharing::no_gl: return with_detail("no GL context");
    case Sharing::absent:
      if (info.detail.starts_with("exit("))
        return fmt::format("no GL sharing (the driver ended the process when asked: {})", first_line(info.detail));
      return with_detail("no sharing");
    default: return with_detail(std::string(name_of(info.sharing)));
  }
}

std::string selection_in_words(const Selection& selection) {
  std::vector<std::string> options;
  for (const auto& suite : selection.suites) options.push_back("--suite " + shell_word(suite));
  for (const auto& filter : selection.filters) options.push_back("--filter " + shell_word(filter));
  for (const auto winsys : selection.winsys) options.push_back(fmt::format("--winsys {}", name_of(winsys)));
  for (const auto route : selection.routes) options.push_back(fmt::format("--route {}", name_of(route)));
  if (selection.shard.count > 1) {
    options.push_back(fmt::format("--shard {}/{}", selection.shard.index, selection.shard.count));
  }
  return fmt::to_string(fmt::join(options, " "));
}

std::vector<std::string> caveats(const Run& run) {
  std::vector<std::string> lines;
  if (!run.complete) {
    // Its notes say why, and it may lack none of its own tests.
    lines.emplace_back(run.notes.empty() ? "This run is incomplete: some of its tests have no result."
                                         : "This run is incomplete.");
  }
  if (!run.device.winsys.empty() && run.device.working_passages().empty()) {
    lines.emplace_back("OpenCL/OpenGL interop was not tested, because sharing worked on no window system.");
  }
  if (run.device.is_reference()) {
    lines.push_back(
        fmt::format("This is clgl's own reference driver, over {}. It is no vendor's result.", run.device.base));
  }
  if (!run.fault.empty()) lines.push_back(fmt::format("The fault {} was planted on purpose.", run.fault));
  if (run.selection != Selection{}) lines.push_back("Limited to " + selection_in_words(run.selection));
  if (run.repeat > 1) lines.push_back(fmt::format("Each test was to run {} times.", run.repeat));
  lines.insert(lines.end(), run.notes.begin(), run.notes.end());
  return lines;
}

std::string second_try(const TestResult& result) {
  return std::string(trimmed(fmt::format("{} {}", how_often(result), when_run_alone(result))));
}

std::string failures_in_words(const TestResult& result) {
  if (result.failures.empty()) return result.message;
  const Failure& main = result.main_failure();
  std::string text = main.message;
  for (const auto& failure : result.failures) {
    const bool only_recurs = failure.repetition != main.repetition && failure.message == main.message;
    if (&failure != &main && !only_recurs)
      text += fmt::format("\n{}{}", failure.known && !main.known ? "(known) " : "", failure.message);
  }
  return text;
}

std::string broken_requirement(const TestResult& result, const Failure& failure) {
  return failure.requirement.empty() && result.requirements.size() == 1 ? result.requirements[0] : failure.requirement;
}

std::vector<std::string> requirements_at_stake(const TestResult& result) {
  if (result.failures.empty()) return result.requirements;
  std::vector<std::string> ids{result.main_failure().requirement};
  for (const auto& failure : result.failures) append_if_new(ids, failure.requirement);
  std::erase(ids, "");
  return ids.empty() ? result.requirements : ids;
}

std::string requirement_in_words(const std::string& id) {
  const auto* requirement = find_requirement(id);
  if (requirement == nullptr) return id;
  return fmt::format("{}{}: {}\n{}", id,
                     requirement->is_inferred() ? " (inferred, not stated by the specification)" : "",
                     requirement->text, requirement->link);
}

}  // namespace clgl
