#include "quirks/update.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/lists.hpp"
#include "quirks/folders.hpp"
#include "quirks/verdicts.hpp"

namespace clgl {

QuirkTable& UpdateContext::addition_over(const QuirkTable& table, TableChanges& changes) const {
  return addition_for(table.driver, table.file.stem().string(), folder, tables, changes.additions);
}

std::vector<std::string> update_tables(TableFiles& files, std::vector<Run>& runs, const Catalogue& catalogue,
                                       const fs::path& folder, PlanChanges plan) {
  std::ranges::stable_sort(runs, {}, [](const Run& run) { return parse_driver_version(run.device.driver_version); });
  const auto judge_each = [&] {
    for (auto& run : runs) judge_again(run, files.tables());
  };
  judge_each();
  std::vector<std::string> notes;
  for (const auto& run : runs) {
    const Sightings sightings(runs, catalogue);  // afresh, since judging may add a result
    const TableChanges changes = plan(run, {files.tables(), sightings, PatternFinder(sightings.names()), folder});
    append_each_new(notes, changes.notes);
    if (changes.edits.empty() && changes.additions.empty()) continue;
    files.edit(changes.edits);
    for (const auto& addition : changes.additions) files.append(addition);
    judge_each();
  }
  return notes;
}

std::string note_on(const Quirk& entry, std::string_view what) {
  constexpr std::size_t longest = 110;
  const std::string reason = on_one_line(entry.reason);
  return fmt::format("{}: {}\n    {}", entry.note().location, what,
                     reason.size() > longest ? reason.substr(0, reason.rfind(' ', longest)) + " ..." : reason);
}

std::optional<DriverVersion> gl_driver_version_of(const Device& device, std::optional<Winsys> winsys) {
  for (const auto& [each, gl] : device.winsys) {
    if (auto version = parse_gl_driver_version(gl.gl_version); version && winsys.value_or(each) == each) return version;
  }
  return std::nullopt;
}

}  // namespace clgl
