#pragma once

#include "quirks/evidence.hpp"
#include "quirks/table_files.hpp"

// Keeping tables true across driver versions: `clgl quirks extend` and `clgl quirks prune`.
namespace clgl {

// What is to change for the sake of one run.
struct TableChanges {
  std::vector<EntryEdit> edits;
  QuirkTables additions;           // for entries that must not be edited
  std::vector<std::string> notes;  // for the user, a line for each entry
};

// All that a change is worked out from. The runs have the verdicts of these tables.
struct UpdateContext {
  const QuirkTables& tables;
  const Sightings& sightings;
  const PatternFinder& finder;
  fs::path folder;  // where a new table goes

  // The table that takes what cannot be written into `table` itself.
  QuirkTable& addition_over(const QuirkTable& table, TableChanges& changes) const;
};

using PlanChanges = TableChanges (*)(const Run& run, const UpdateContext& context);

// Carries entries for other versions to that of the run, where their faults are still there.
TableChanges plan_extension(const Run& run, const UpdateContext& context);
// Ends or narrows the entries whose tests no longer fail in the run.
TableChanges plan_pruning(const Run& run, const UpdateContext& context);

// Makes the changes for each run, from the oldest driver on, and gives their notes. The runs are left with the verdicts
// of the changed tables.
std::vector<std::string> update_tables(TableFiles& files, std::vector<Run>& runs, const Catalogue& catalogue,
                                       const fs::path& folder, PlanChanges plan);

// "nvidia.toml:22: WHAT", and under it the start of the entry's reason.
std::string note_on(const Quirk& entry, std::string_view what);

// The vendor's number in the GL_VERSION of that window system, or else of the first that has one.
std::optional<DriverVersion> gl_driver_version_of(const Device& device, std::optional<Winsys> winsys);

}  // namespace clgl
