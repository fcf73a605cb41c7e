# Apart, because the exported OpenCL helpers use it and must need no other library.
clgl_library(version version.cpp)
set_target_properties(clgl_version PROPERTIES EXPORT_NAME version)

# Apart, because the layers use it.
clgl_library(tasks task_thread.cpp)
target_link_libraries(clgl_tasks PUBLIC Threads::Threads)

clgl_library(base child.cpp descriptors.cpp environment.cpp files.cpp text.cpp)
target_link_libraries(clgl_base PUBLIC clgl_version fmt::fmt PRIVATE clgl::uv)

if(WIN32)
  target_sources(clgl_base PRIVATE foreground_windows.cpp)
  # A linker takes no resource from an archive, so each program gets the object itself.
  enable_language(RC)
  add_library(clgl_manifest OBJECT windows/manifest.rc)
  target_link_libraries(clgl_base INTERFACE $<TARGET_OBJECTS:clgl_manifest>)
  target_link_options(clgl_base INTERFACE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
else()
  target_sources(clgl_base PRIVATE foreground_posix.cpp)
endif()

if(NOT WIN32)
  clgl_library(symbols symbols.cpp)
  # Debian's GCC has it. Without it a backtrace names only exported functions.
  include(CheckCXXSymbolExists)
  set(CMAKE_REQUIRED_LIBRARIES backtrace)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_symbol_exists(backtrace_create_state backtrace.h CLGL_HAS_LIBBACKTRACE)
  if(CLGL_HAS_LIBBACKTRACE)
    target_compile_definitions(clgl_symbols PRIVATE CLGL_HAS_LIBBACKTRACE)
    target_link_libraries(clgl_symbols PRIVATE backtrace)
    # The header is among GCC's own, where clang-tidy does not look.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=include OUTPUT_VARIABLE own_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
    target_compile_options(clgl_symbols PRIVATE -idirafter${own_headers})
  endif()
endif()
