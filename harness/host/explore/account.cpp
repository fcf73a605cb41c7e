#include "explore/account.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "catalogue/json.hpp"
#include "report/wording.hpp"
#include "repro/reproducer.hpp"
#include "results/cause.hpp"
#include "results/json.hpp"
#include "results/worker_results.hpp"
#include "runner/interrupt.hpp"

namespace clgl::explore {
namespace {

constexpr const char* record_name = "explore.json";
constexpr const char* programs_folder = "findings";
constexpr std::string_view program_prefix = "finding-";

std::string origin_of(const Finding& finding, const Plan& plan) {
  if (finding.is_of_the_probe) return "It happens as soon as the driver is asked to share";
  const std::string source =
      plan.given.empty() ? fmt::format("program {} of seed {}", finding.program, plan.seed) : "the given steps";
  return finding.recurs ? fmt::format("Shrunk from {} to {}", source, count_of(finding.trial.ran.size(), "step"))
                        : fmt::format("It is from {}, and is not shrunk, because {}", source,
                                      runner::was_interrupted() ? "clgl was interrupted, or did not see it again"
                                                                : "it was not seen again");
}

std::vector<std::string_view> names_in(const Features& features) {
  std::vector<std::string_view> names;
  for (const Feature feature : features) names.push_back(name_of(feature));
  return names;
}

Json json_of(const Entry& entry) {
  const Finding& finding = entry.finding;
  return {{"winsys", name_of(finding.passage.winsys)},
          {"route", name_of(finding.passage.route)},
          {"cause", cause_of(finding.failure())},
          {"failure", finding.failure()},
          {"details", finding.trial.details},
          {"count", finding.count},
          {"program", finding.program},
          {"recurs", finding.recurs},
          {"gl_alone", finding.is_of_gl_alone()},
          {"steps", finding.trial.ran},
          {"features", names_in(finding.trial.features)},
          {"quirk", entry.quirk ? entry.quirk->location : ""},
          {"file", entry.program.filename().string()},
          {"account", entry.account}};
}

std::string words_for(const Entry& entry, const Plan& plan) {
  constexpr std::size_t most_steps = 20;
  const Finding& finding = entry.finding;
  const char* kind = finding.is_of_gl_alone() ? "A fault of GL alone" : entry.quirk ? "Known" : "NEW";
  std::string text = fmt::format("\n{}, on {}, {}: {}\n", kind, finding.passage.in_words(),
                                 count_of(finding.count, "time"), on_one_line(finding.failure().message));
  const std::string rule = finding.is_of_gl_alone() || finding.failure().requirement.empty()
                               ? ""
                               : requirement_in_words(finding.failure().requirement);
  for (const auto& line : nonempty_parts(rule, "\n")) text += fmt::format("  {}\n", line);
  if (entry.quirk) text += fmt::format("  {}: {}\n", entry.quirk->location, on_one_line(entry.quirk->reason));
  text += fmt::format("  {}{}\n", origin_of(finding, plan),
                      finding.trial.ran.empty()               ? "."
                      : finding.trial.ran.size() > most_steps ? ". The last are:"
                                                              : ":");
  for (const auto& line : std::span(finding.trial.ran).last(std::min(finding.trial.ran.size(), most_steps)))
    text += fmt::format("    {}\n", line);
  if (!entry.program.empty()) text += fmt::format("  {}\n", entry.program.string());
  return entry.account.empty() ? text : text + fmt::format("  {}\n", on_one_line(entry.account));
}

std::string words_for_left_out(Passage passage, const Lines& lines) {
  constexpr std::size_t most_lines = 10;
  if (lines.empty()) return {};
  return fmt::format("NOT RUN on {}, being illegal there or needing what the device lacks: {}\n    {}\n",
                     passage.in_words(), count_of(lines.size(), "step"),
                     fmt::join(std::span(lines).first(std::min(lines.size(), most_lines)), "\n    "));
}

}  // namespace

Account::Account(const runner::Subject& subject, Plan plan, fs::path folder)
    : subject_(subject), plan_(std::move(plan)), folder_(std::move(folder)) {
  make_folder(folder_ / programs_folder);
  fs::remove(folder_ / record_name);
  for (const auto& file : fs::directory_iterator(folder_ / programs_folder)) {
    if (matches_glob(fmt::format("{}*.c", program_prefix), file.path().filename().string())) fs::remove(file);
  }
}

void Account::add(const Finding& finding, const QuirkTables& tables, const std::optional<runner::Subject>& control) {
  Entry& entry = entries_.emplace_back(Entry{finding});
  if (finding.is_of_gl_alone()) return;
  if (const Quirk* quirk = entry_listing(finding, tables, subject_.device)) entry.quirk = quirk->note();
  if (runner::was_interrupted()) return;
  if (finding.is_of_the_probe && finding.passage.route != RouteName::gl_sharing) {
    entry.account = "`clgl devices` shows it.";
    return;
  }

  constexpr std::size_t longest_name = 60;
  const Place place{subject_, finding.passage};
  const std::string name = fmt::format("{}{}-{}.c", program_prefix, entries_.size(),
                                       slug(cause_of(finding.failure()).substr(0, longest_name)));
  repro::Request request{
      .subject = subject_, .test = place.test(), .control = control, .effort = repro::Effort::quick, .file_name = name};
  if (finding.is_of_the_probe) {
    request.test = probe_spec(finding.passage);
  } else {
    request.job = place.job({{.steps = text_of(finding.trial.ran)}});
    request.cause = cause_of(finding.failure());
    request.remarks = {
        fmt::format("Found by clgl explore. {}: {}", origin_of(finding, plan_), fmt::join(finding.trial.ran, "; "))};
  }
  const auto [text, seen, account] = reproduce(request);
  entry.account = account;
  if (!text) return;
  entry.program = folder_ / programs_folder / name;
  write_file(entry.program, *text);
}

bool Account::is_red() const { return std::ranges::any_of(entries_, &Entry::is_red); }

std::string Account::close(const Exploration& done) const {
  Json record{{"schema", 1},
              {"device", subject_.device},
              {"seed", plan_.seed},
              {"programs", done.programs},
              {"steps", done.steps},
              {"seconds", done.searching.count()},
              {"interrupted", runner::was_interrupted()},
              {"findings", Json::array()}};
  std::vector<std::string> passages;
  Features avoided;
  for (const Passage passage : done.explored) {
    const Features& features = plan_.avoided.at(passage);
    record["avoided"][passages.emplace_back(passage.in_words())] = names_in(features);
    avoided.insert(features.begin(), features.end());
  }
  for (const auto& entry : entries_) record["findings"].push_back(json_of(entry));
  write_file(folder_ / record_name, json_text(record, 1) + '\n');

  std::string text =
      fmt::format("{}: {} with {} on {}, at {:.0f} steps a second.\n", subject_.device.id,
                  count_of(done.programs, "program"), count_of(done.steps, "step"), fmt::join(passages, ", "),
                  static_cast<double>(done.steps) / std::max(done.searching.count(), 1e-3));
  if (done.programs == 0)
    text = fmt::format("{}: {}.\n", subject_.device.id,
                       runner::was_interrupted() ? "no worker had finished its programs" : "no program ran");
  if (!avoided.empty()) text += fmt::format("Left out for its known faults: {}.\n", fmt::join(names_in(avoided), ", "));
  for (const auto& [passage, lines] : done.left_out) text += words_for_left_out(passage, lines);
  for (const auto& entry : entries_) text += words_for(entry, plan_);
  const auto red = static_cast<std::size_t>(std::ranges::count_if(entries_, &Entry::is_red));
  return clean_text(text + fmt::format("{}{}.\n", entries_.empty() ? "" : "\n",
                                       red == 0 ? "Nothing new was found" : count_of(red, "new finding")));
}

}  // namespace clgl::explore
