#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "catalogue/generated_program.hpp"
#include "quirks/scope.hpp"
#include "quirks/update.hpp"

namespace clgl {
namespace {

// The range for a version that `old` lacks: its series, without any part that `old` has said something about.
VersionRange range_for(const VersionRange& old, const std::optional<DriverVersion>& version) {
  if (old.contains(version) || !version) return old;
  VersionRange series = VersionRange::series_of(version);
  if (!series.overlaps(old)) return series;
  return old.ends_before(*version) ? series.from(*version).value_or(series) : VersionRange::exactly(version);
}

std::string ranges_in_words(const Quirk& entry) {
  std::vector<std::string> ranges;
  if (!entry.version.text().empty()) ranges.push_back(fmt::format("version \"{}\"", entry.version.text()));
  if (!entry.gl_version.text().empty()) ranges.push_back(fmt::format("gl_version \"{}\"", entry.gl_version.text()));
  return fmt::to_string(fmt::join(ranges, " and "));
}

class Extender {
 public:
  Extender(const Run& run, const UpdateContext& context)
      : run_(run), context_(context), version_(parse_driver_version(run.device.driver_version)) {}

  TableChanges plan() {
    const Setting setting{run_.device, run_.os, std::nullopt};
    for (const auto& table : context_.tables) {
      if (!table.driver.matches(setting)) continue;
      for (const auto& entry : table.quirks) entries_.push_back({&table, &entry});
    }
    // Where a fault has an entry for each of several versions, the latest is carried.
    std::ranges::stable_sort(
        entries_, [](const Listed& a, const Listed& b) { return a.entry->version.ends_later_than(b.entry->version); });
    for (const auto& [table, entry] : entries_) {
      if (!entry->covers_versions_of(setting)) consider(*table, *entry);
    }
    return changes_;
  }

 private:
  struct Listed {
    const QuirkTable* table;
    const Quirk* entry;
  };

  void consider(const QuirkTable& table, const Quirk& entry) {
    const Evidence here(entry, context_.sightings, [&](const Sighting& sighting) {
      return sighting.run == &run_ && table.driver.matches(sighting.setting());
    });
    const auto recurring = here.tests_showing(Showing::recurs);
    const auto winsys = recurring.empty() ? std::nullopt : context_.sightings.names().entry(recurring[0]).winsys;
    Quirk carried = entry;
    carried.version = range_for(entry.version, version_);
    carried.gl_version = range_for(entry.gl_version, gl_driver_version_of(run_.device, winsys));
    if (!carried.covers_versions_of({run_.device, run_.os, winsys})) return;  // the driver states no version

    const bool is_latest = !skips_a_recorded_version(entry, carried);
    const bool is_pending = is_latest && !is_carried_already(entry);
    const bool is_upgrade =
        !entry.version.ends_later_than(carried.version) && !entry.gl_version.ends_later_than(carried.gl_version);
    if (take_unexplained_failures(entry, recurring) || (needs_no_failure(entry, here) && is_pending && is_upgrade)) {
      carry(table, entry, carried, is_latest);
    } else if (is_pending && is_upgrade && recurring.empty()) {
      changes_.notes.push_back(note_on(entry, why_not_carried(here)));
    }
  }

  // A run cannot show that a flake is gone, or a fault that only generated programs meet. A test that takes the
  // machine down must stay out until it passes.
  bool needs_no_failure(const Quirk& entry, const Evidence& here) const {
    if (entry.outcome == Expectation::flaky) return true;
    const auto is_generated = [&](NameId id) {
      return context_.sightings.names().entry(id).parts.behaviour == generated_test().behaviour;
    };
    return here.count(Showing::gone) == 0 && (entry.outcome == Expectation::skip ||
                                              std::ranges::any_of(here.tests_showing(Showing::untested), is_generated));
  }

  static std::string why_not_carried(const Evidence& here) {
    if (here.count(Showing::disputed) > 0) return "not carried, because its tests now fail only some of the time";
    return here.count(Showing::gone) > 0
               ? "not carried, because its tests no longer fail in this way"
               : "not carried, because the run does not show whether the fault is still there";
  }

  // Whether the tables speak of versions between the two. The entry was then left out of those on purpose.
  bool skips_a_recorded_version(const Quirk& entry, const Quirk& carried) const {
    return std::ranges::any_of(std::array{&Quirk::version, &Quirk::gl_version}, [&](VersionRange Quirk::*range) {
      const auto gap = (entry.*range).gap_to(carried.*range);
      return gap && std::ranges::any_of(entries_, [&](const Listed& other) {
               return (other.entry->*range).has_end() && (other.entry->*range).overlaps(*gap);
             });
    });
  }

  bool is_carried_already(const Quirk& entry) const {
    const auto is_alike = [&](const Quirk& other) {
      return other.outcome == entry.outcome && other.reason == entry.reason && other.messages == entry.messages &&
             std::ranges::equal(other.tests, entry.tests, {}, &TestPattern::glob, &TestPattern::glob);
    };
    return std::ranges::any_of(carried_, is_alike) || std::ranges::any_of(entries_, [&](const Listed& other) {
             return is_alike(*other.entry) && other.entry->covers_versions_of({run_.device, run_.os, std::nullopt});
           });
  }

  // Says whether the entry explains a failure of the run that no other does so far.
  bool take_unexplained_failures(const Quirk& entry, const NameIds& tests) {
    bool took_any = false;
    for (const NameId id : tests) {
      for (const auto& sighting : context_.sightings.of(id)) {
        if (sighting.run != &run_) continue;
        for (const Incident incident : incidents_in(sighting.result->failures))
          took_any |= !incident.front().known && entry.explains(incident) && taken_.insert(incident.data()).second;
      }
    }
    return took_any;
  }

  // From the runs that `entry` is not in force for and `wider` is.
  Evidence evidence_gained(const QuirkTable& table, const Quirk& entry, const Quirk& wider) const {
    const Scope scope{table.driver, wider.version, wider.gl_version};
    return {entry, context_.sightings, [&](const Sighting& sighting) {
              return scope.admits(sighting.setting()) && !entry.covers_versions_of(sighting.setting());
            }};
  }

  void carry(const QuirkTable& table, const Quirk& entry, Quirk carried, bool is_latest) {
    carried_.push_back(entry);
    const auto is_dropped = [&](Showing showing) {
      return entry.outcome != Expectation::flaky && (showing == Showing::gone || showing == Showing::disputed);
    };
    const auto drops_any = [&](const Evidence& evidence) {
      return is_dropped(Showing::gone) && evidence.count(Showing::gone) + evidence.count(Showing::disputed) > 0;
    };
    // Another release of the series passes, so the fault is of this release alone.
    if (!entry.version.contains(version_) && evidence_gained(table, entry, carried).count(Showing::disputed) > 0) {
      carried.version = VersionRange::exactly(version_);
    }
    Quirk widened = entry;
    if (!entry.version.contains(version_)) widened.version = entry.version.joined_with(carried.version);
    if (carried.gl_version.text() != entry.gl_version.text())
      widened.gl_version = entry.gl_version.joined_with(carried.gl_version);
    if (!table.is_read_only && is_latest && !drops_any(evidence_gained(table, entry, widened))) {
      changes_.edits.push_back({widened});
      changes_.notes.push_back(note_on(entry, "now for " + ranges_in_words(widened)));
      return;
    }

    const Evidence evidence = evidence_gained(table, entry, carried);
    if (drops_any(evidence) && evidence.count(Showing::recurs) == 0) {
      changes_.notes.push_back(note_on(entry, "not carried, because its tests fail in one run and pass in another"));
      return;
    }
    carried = with_patterns(carried, evidence.patterns_without(is_dropped, context_.finder));
    std::string what = "copied for " + ranges_in_words(carried);
    if (table.is_read_only) {
      QuirkTable& addition = context_.addition_over(table, changes_);
      addition.quirks.push_back(carried);
      what += " into " + addition.file.filename().string();
    } else {
      changes_.edits.push_back({.entry = entry, .successor = carried});
    }
    if (drops_any(evidence)) {
      what += fmt::format(", without {} that it no longer fits",
                          count_of(evidence.count(Showing::gone) + evidence.count(Showing::disputed), "test"));
    }
    changes_.notes.push_back(note_on(entry, what));
  }

  const Run& run_;
  const UpdateContext& context_;
  std::optional<DriverVersion> version_;
  std::vector<Listed> entries_;  // those for the run's driver
  std::vector<Quirk> carried_;
  std::set<const Failure*> taken_;
  TableChanges changes_;
};

}  // namespace

TableChanges plan_extension(const Run& run, const UpdateContext& context) { return Extender(run, context).plan(); }

}  // namespace clgl
