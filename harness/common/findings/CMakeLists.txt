# What the layer that watches a program tells `clgl check` and `clgl exec`, and what they tell it.

# severity.hpp and variables.hpp alone, which bring no library into a program.
add_library(clgl_findings_headers INTERFACE)
target_include_directories(clgl_findings_headers INTERFACE ..)

clgl_library(findings records.cpp)
target_link_libraries(clgl_findings PUBLIC clgl_catalogue)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_sources(clgl_findings PRIVATE folder.cpp)
endif()
