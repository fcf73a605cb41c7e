#include <fmt/format.h>

#include <algorithm>

#include "quirks/update.hpp"

namespace clgl {
namespace {

// The range in which an entry ends: that of the OpenCL driver, unless only that of the GL driver can.
struct Ending {
  std::string_view key;
  VersionRange Quirk::*range;
  std::optional<DriverVersion> version;  // the run's
};

Ending ending_for(const Quirk& entry, const Device& device) {
  const auto version = parse_driver_version(device.driver_version);
  const bool can_end = version && !entry.version.text().empty() && entry.version.before(*version);
  if (entry.gl_version.text().empty() || can_end) return {"version", &Quirk::version, version};
  return {"gl_version", &Quirk::gl_version, gl_driver_version_of(device, std::nullopt)};
}

class Pruner {
 public:
  Pruner(const Run& run, const UpdateContext& context) : run_(run), context_(context) {}

  TableChanges plan() {
    const Setting setting{run_.device, run_.os, std::nullopt};
    for (const auto& table : context_.tables) {
      if (!table.driver.matches(setting)) continue;
      for (const auto& entry : table.quirks) {
        // A pass does not disprove a flake, and a skip is never put to the test.
        if (entry.must_recur() && entry.covers_versions_of(setting)) consider(table, entry);
      }
    }
    return changes_;
  }

 private:
  void consider(const QuirkTable& table, const Quirk& entry) {
    const auto is_in_force = [&](const Sighting& sighting) {
      const Setting setting = sighting.setting();
      return table.driver.matches(setting) && entry.covers_versions_of(setting) &&
             !is_overruled(context_.tables, entry, sighting.result->name, setting);
    };
    // Runs of later versions can show that the fault is still there, but not that it is gone in this one.
    const Ending ending = ending_for(entry, run_.device);
    const Evidence evidence(entry, context_.sightings, [&](const Sighting& sighting) {
      const auto theirs = ending_for(entry, sighting.run->device).version;
      return is_in_force(sighting) &&
             (theirs == ending.version || (theirs > ending.version && entry.describes(*sighting.result)));
    });
    if (const auto disputed = evidence.tests_showing(Showing::disputed); !disputed.empty()) {
      changes_.notes.push_back(note_on(
          entry,
          fmt::format("kept for {} that both passed and failed, such as {}; split the entry, or make it \"flaky\"",
                      count_of(disputed.size(), "test"), context_.sightings.names().name(disputed[0]))));
    }
    if (evidence.count(Showing::gone) == 0) return;
    table.is_read_only ? overrule(table, entry, evidence) : edit(entry, evidence, ending);
  }

  void edit(const Quirk& entry, const Evidence& evidence, const Ending& ending) {
    const VersionRange& range = entry.*ending.range;
    const auto earlier = ending.version ? range.before(*ending.version) : std::nullopt;
    const bool is_still_needed =
        evidence.count(Showing::recurs) + evidence.count(Showing::disputed) + evidence.count(Showing::untested) > 0;
    const auto is_gone = [](Showing showing) { return showing == Showing::gone; };
    const Replacements narrowed =
        is_still_needed ? evidence.patterns_without(is_gone, context_.finder) : Replacements{};
    const std::string fixed = count_of(evidence.count(Showing::gone), "test");

    EntryEdit edit{entry};
    std::string what;
    if (earlier && ending.version) {
      edit.entry.*ending.range = *earlier;
      what = fmt::format("now ends before this driver, at {} \"{}\"", ending.key, earlier->text());
      if (is_still_needed) {
        Quirk& rest = edit.successor.emplace(with_patterns(entry, narrowed));
        rest.*ending.range = range.from(*ending.version).value_or(range);
        what +=
            fmt::format("; a new entry for this driver and later ones has the same tests, less {} that passed", fixed);
      }
    } else if (is_still_needed) {
      edit.replacements = narrowed;
      what = fmt::format("narrowed by {}", fixed);
    } else {
      edit.is_removed = true;
      what = "removed, since no earlier version needs it";
    }
    changes_.edits.push_back(std::move(edit));
    changes_.notes.push_back(note_on(entry, what));
  }

  // A [[fixed]] statement sets aside each entry underneath, so it may list only tests that need none of them.
  void overrule(const QuirkTable& table, const Quirk& entry, const Evidence& evidence) {
    NameIds passed = evidence.tests_showing(Showing::gone);
    std::erase_if(passed, [&](NameId id) {
      return std::ranges::none_of(context_.sightings.of(id), [&](const Sighting& sighting) {
        return sighting.run == &run_ && sighting.result->verdict == Verdict::fixed;
      });
    });
    if (passed.empty()) return;
    // It ends where the entry does, so that what the tables underneath come to say of later versions holds.
    const auto version = parse_driver_version(run_.device.driver_version);
    FixedStatement statement{.version = version ? entry.version.from(*version).value_or(entry.version) : entry.version,
                             .reason = entry.reason};
    const auto may_match = [&](NameId id) { return evidence.showing_of(id) == Showing::irrelevant; };
    for (auto& glob : context_.finder.cover(passed, may_match)) statement.tests.push_back({std::move(glob)});
    QuirkTable& addition = context_.addition_over(table, changes_);
    addition.fixed.push_back(std::move(statement));
    changes_.notes.push_back(
        note_on(entry, fmt::format("set aside for {} by [[fixed]] in {}", count_of(passed.size(), "test"),
                                   addition.file.filename().string())));
  }

  const Run& run_;
  const UpdateContext& context_;
  TableChanges changes_;
};

}  // namespace

TableChanges plan_pruning(const Run& run, const UpdateContext& context) { return Pruner(run, context).plan(); }

}  // namespace clgl
