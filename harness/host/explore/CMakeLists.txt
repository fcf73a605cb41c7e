clgl_library(explore account.cpp findings.cpp lines.cpp search.cpp shrink.cpp steps_file.cpp trials.cpp)
target_link_libraries(clgl_explore PUBLIC clgl_repro clgl_runner PRIVATE clgl_report)
