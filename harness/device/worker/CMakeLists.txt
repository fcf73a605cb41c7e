# A worker's side of being supervised, for any program that loads a driver.
clgl_library(supervision supervisor.cpp pipes.cpp last_words.cpp last_words_$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp)
target_link_libraries(clgl_supervision PUBLIC clgl_protocol PRIVATE clgl_intercept)
if(NOT WIN32)
  target_sources(clgl_supervision PRIVATE backtrace_posix.cpp)
  target_link_libraries(clgl_supervision PRIVATE clgl_symbols)
endif()

# main() for a GoogleTest binary made of CLGL_TESTs.
clgl_library(worker host_commands.cpp main.cpp standalone.cpp test_run.cpp)
target_link_libraries(clgl_worker PUBLIC clgl_fixture PRIVATE clgl_supervision clgl_trace clgl::uv)
