file(GLOB sources CONFIGURE_DEPENDS common/*_test.cpp device/*_test.cpp host/*_test.cpp)
add_executable(clgl-self-tests ${sources})
target_include_directories(clgl-self-tests PRIVATE .)
target_link_libraries(clgl-self-tests PRIVATE clgl_cl clgl_runner clgl_quirks clgl_report pugixml::pugixml GTest::gmock_main rapidcheck)
target_compile_definitions(clgl-self-tests PRIVATE CLGL_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_options(clgl-self-tests PRIVATE $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>) # It has over 32,767 sections.

add_test(NAME self.harness COMMAND clgl-self-tests)
set_tests_properties(self.harness PROPERTIES LABELS self)

# These run the built programs on the reference driver, so they need PoCL.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_subdirectory(layers)
  add_library(clgl-troublemaker MODULE host/troublemaker.c)
  target_link_libraries(clgl-troublemaker PRIVATE clgl::cl_headers)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/host/commands host/commands/test_*.py)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" topic ${script})
    add_test(NAME self.${topic} COMMAND Python3::Interpreter -B -m unittest -v test_${topic}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/host/commands)
    set_tests_properties(
      self.${topic} PROPERTIES LABELS self SKIP_REGULAR_EXPRESSION "skipped 'PoCL is not installed'" ENVIRONMENT
                               "TESTED_CLGL=$<TARGET_FILE:clgl>;TROUBLEMAKER=$<TARGET_FILE:clgl-troublemaker>")
  endforeach()
endif()
