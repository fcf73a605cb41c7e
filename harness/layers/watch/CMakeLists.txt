# The layer of `clgl check` and `clgl exec`, which only watches. See docs/checking-programs.md.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

clgl_layer_module(clgl-check
  bound_objects.cpp calls.cpp cl_commands.cpp cl_contexts.cpp cl_handovers.cpp cl_kernels.cpp cl_objects.cpp cl_waits.cpp
  gl_contexts.cpp gl_queries.cpp gl_uses.cpp inspection.cpp install.cpp places.cpp program_inputs.cpp
  python_frames.cpp reporting.cpp)
target_link_libraries(clgl-check PRIVATE clgl_check_program clgl_findings clgl_khronos clgl_layer clgl_preload clgl_symbols
                                         ${CMAKE_DL_LIBS})

# Each function of the dispatch table, from the header.
file(READ ${CLGL_cl_headers_INCLUDE_DIR}/CL/cl_icd.h header)
string(REGEX MATCH "struct _cl_icd_dispatch {[^}]*}" table "${header}")
string(REPLACE ";" "," table "${table}")
string(REGEX MATCHALL "cl[A-Z][A-Za-z0-9]+," entries "${table}")
list(TRANSFORM entries REPLACE "(.*)," "CLGL_ENTRY(\\1)")
list(REMOVE_DUPLICATES entries)
list(JOIN entries "\n" entries)
file(GENERATE OUTPUT generated/dispatch_entries.inc CONTENT "${entries}")
target_include_directories(clgl-check SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
