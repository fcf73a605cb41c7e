# Apart, since only `clgl check` and `clgl exec` need it.
clgl_library(hazards hazards.cpp)
target_link_libraries(clgl_hazards PUBLIC clgl_findings clgl_quirks)

clgl_library(quirks check.cpp draft.cpp faulty_features.cpp messages.cpp name_index.cpp pattern_index.cpp patterns.cpp
             scope.cpp spelling.cpp stated_sharing.cpp table.cpp table_reader.cpp table_writer.cpp verdicts.cpp
             entry_edits.cpp evidence.cpp extend.cpp folders.cpp prune.cpp sightings.cpp table_files.cpp update.cpp
             version_range.cpp)
target_link_libraries(clgl_quirks PUBLIC clgl_results PRIVATE tomlplusplus::tomlplusplus)
