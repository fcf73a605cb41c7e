// A comparison of test runs for people: on the terminal, and in Markdown.

#include <fmt/ranges.h>

#include "base/lists.hpp"
#include "report/comparison.hpp"
#include "report/history_formats.hpp"
#include "report/outline.hpp"
#include "report/wording.hpp"
#include "results/cause.hpp"

namespace clgl {
namespace {

constexpr std::array<std::string_view, 9> change_headings{"Regressions",
                                                          "New failures in tests that already failed",
                                                          "New skips",
                                                          "Not in the new run",
                                                          "Fixes",
                                                          "Still failing, in another way",
                                                          "Listed flakes",
                                                          "Changed observations",
                                                          "Run for the first time"};

class ComparisonWriter {
 public:
  ComparisonWriter(Outline::Style style, std::size_t most_names) : out_(style), most_names_(most_names) {}

  std::string write(const Comparison& comparison) {
    histories_ = histories_of(comparison.runs);
    for (const auto& pair : comparison.devices) {
      if (comparison.is_device_by_device)
        out_.title((pair.old_run != nullptr ? pair.old_run : pair.new_run)->device.id);
      pair.old_run != nullptr&& pair.new_run != nullptr ? old_and_new(pair) : lone_run(pair);
      if (!pair.complaint.empty()) out_.paragraph(pair.complaint);
    }
    if (comparison.differences) {
      differences(comparison.runs, *comparison.differences);
      if (comparison.got_worse) out_.paragraph("A run after the first is incomplete.");
    }
    tell_histories();
    return out_.text();
  }

 private:
  void introduce(std::string_view role, const Run& run) {
    const auto aside = [](const std::string& text) { return text.empty() ? "" : ", " + text; };
    out_.item(0, fmt::format("{}: {}{}, driver {}{} ({})", role, run.device.id, aside(run.label),
                             trimmed(run.device.driver_version), aside(run.os), run.source.string()));
    out_.item(1, to_string(Counts(run.tests)));
    for (const auto& caveat : caveats(run)) out_.item(1, caveat);
  }

  void name_tests(std::string_view heading, const TestGroups& groups) {
    if (!groups.empty()) out_.heading(heading);
    for (const auto& [what, tests] : groups) {
      out_.item(1, fmt::format("{} ({}{})", what, count_of(tests.size(), "test"),
                               has_number_mark(what) ? "; each N stands for a number" : ""));
      for (std::size_t i = 0; i < std::min(tests.size(), most_names_); ++i) out_.item(2, tests[i].first->name);
      if (tests.size() > most_names_)
        out_.item(2, fmt::format("... and {} more (--all lists them)", tests.size() - most_names_));
    }
  }

  void name_extensions(std::string_view heading, std::span<const std::string_view> extensions) {
    if (!extensions.empty()) out_.heading(heading);
    for (const auto extension : extensions) out_.item(1, extension);
  }

  // Those that are still to be told: all of them, or the one that has this run.
  void tell_histories(const Run* run = nullptr) {
    const auto has_the_run = [&](const DriverRelease& release) {
      return run == nullptr || contains(release.runs, run);
    };
    const auto is_due = [&](const History& history) { return std::ranges::any_of(history.releases, has_the_run); };
    for (const auto& history : histories_) {
      if (!is_due(history)) continue;
      const auto text = out_.style() == Outline::Style::plain ? history_text(history, most_names_)
                                                              : history_markdown(history, most_names_);
      out_.block(text);
      if (has_number_mark(text)) out_.paragraph("Each N stands for a number.");
    }
    std::erase_if(histories_, is_due);
  }

  void lone_run(const OldAndNew& pair) {
    const Run& run = pair.old_run != nullptr ? *pair.old_run : *pair.new_run;
    out_.item(0, fmt::format("Only in {}.", run.source.string()));
    if (pair.new_run != nullptr) introduce("New", run);
  }

  void old_and_new(const OldAndNew& pair) {
    introduce("Old", *pair.old_run);
    introduce("New", *pair.new_run);
    if (!pair.settings.empty()) out_.heading("Window systems");
    for (const auto& [what, before, after] : pair.settings)
      out_.item(1, fmt::format("{}: {} -> {}", what, before, after));
    name_extensions("Extensions that came", pair.extensions_came);
    name_extensions("Extensions that went", pair.extensions_went);
    for (const auto& [change, groups] : pair.changes)
      name_tests(change_headings[static_cast<std::size_t>(change)], groups);
    tell_histories(pair.new_run);
    out_.paragraph(fmt::format("{} in both runs: {} regressed, {} newly skipped, {} fixed.",
                               count_of(pair.in_both, "test"),
                               pair.count(Change::regression) + pair.count(Change::new_failure),
                               pair.count(Change::new_skip), pair.count(Change::fix)));
  }

  void differences(std::span<const Run> runs, const Differences& found) {
    for (std::size_t i = 0; i < runs.size(); ++i) introduce(std::to_string(i + 1), runs[i]);
    if (!found.extensions.empty()) out_.heading("Extensions that not all have");
    for (const auto& [numbers, extensions] : found.extensions)
      out_.item(1, fmt::format("only {}: {}", fmt::join(numbers, ", "), fmt::join(extensions, " ")));
    name_tests("Tests that differ", found.tests);
    tell_histories();
    std::size_t differing = 0;
    for (const auto& [what, tests] : found.tests) differing += tests.size();
    out_.paragraph(fmt::format("The runs differ in {} of {}.", differing, count_of(found.test_count, "test")));
  }

  Outline out_;
  std::size_t most_names_;
  std::vector<History> histories_;
};

}  // namespace

std::string comparison_text(const Comparison& comparison, std::size_t most_names) {
  return ComparisonWriter(Outline::Style::plain, most_names).write(comparison);
}

std::string comparison_markdown(const Comparison& comparison, std::size_t most_names) {
  return ComparisonWriter(Outline::Style::markdown, most_names).write(comparison);
}

}  // namespace clgl
