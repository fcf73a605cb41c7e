clgl_library(quirks quirks.cpp table.cpp table_reader.cpp version_range.cpp)
target_link_libraries(clgl_quirks PUBLIC clgl_results PRIVATE tomlplusplus::tomlplusplus)
