# Installed as share/clgl/CTestTestfile.cmake, for `ctest --test-dir PREFIX/share/clgl`. ctest reads it in that folder.

include(./SuiteEntries.cmake)
get_filename_component(prefix ../.. ABSOLUTE)

# Few users may write to an installed folder, and only the shell still knows where ctest was started.
get_filename_component(results "$ENV{CLGL_OUT}" ABSOLUTE BASE_DIR "$ENV{PWD}")
if("$ENV{CLGL_OUT}" STREQUAL "")
  string(APPEND results /clgl-out)
endif()

clgl_add_suite_entries(${prefix}/bin/clgl ${results})
