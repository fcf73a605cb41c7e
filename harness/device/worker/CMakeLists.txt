# A worker's side of being supervised, for any program that loads a driver.
clgl_library(supervision supervisor.cpp pipes.cpp last_words.cpp last_words_$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp)
target_link_libraries(clgl_supervision PUBLIC clgl_protocol PRIVATE clgl_intercept)
if(NOT WIN32)
  target_sources(clgl_supervision PRIVATE backtrace_posix.cpp)
  # Debian's GCC has it. Without it a backtrace names only exported functions.
  include(CheckCXXSymbolExists)
  set(CMAKE_REQUIRED_LIBRARIES backtrace)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_symbol_exists(backtrace_create_state backtrace.h CLGL_HAS_LIBBACKTRACE)
  if(CLGL_HAS_LIBBACKTRACE)
    target_compile_definitions(clgl_supervision PRIVATE CLGL_HAS_LIBBACKTRACE)
    target_link_libraries(clgl_supervision PRIVATE backtrace)
    # The header is among GCC's own, where clang-tidy does not look.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=include OUTPUT_VARIABLE own_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
    target_compile_options(clgl_supervision PRIVATE -idirafter${own_headers})
  endif()
endif()

# main() for a GoogleTest binary made of CLGL_TESTs.
clgl_library(worker host_commands.cpp main.cpp standalone.cpp test_run.cpp)
target_link_libraries(clgl_worker PUBLIC clgl_fixture PRIVATE clgl_supervision clgl_trace clgl::uv)
