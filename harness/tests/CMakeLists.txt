file(GLOB sources CONFIGURE_DEPENDS common/*_test.cpp device/*_test.cpp host/*_test.cpp)
add_executable(clgl-self-tests ${sources})
target_include_directories(clgl-self-tests PRIVATE .)
target_link_libraries(clgl-self-tests PRIVATE clgl_cl clgl_khronos clgl_runner clgl_quirks clgl_report clgl_repro pugixml::pugixml GTest::gmock_main rapidcheck)
target_compile_definitions(clgl-self-tests PRIVATE CLGL_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_options(clgl-self-tests PRIVATE $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>) # It has over 32,767 sections.

add_test(NAME self.harness COMMAND clgl-self-tests)
set_tests_properties(self.harness PROPERTIES LABELS self)

# These run the built programs on the reference driver, so they need PoCL.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_library(clgl-bad-sharer MODULE host/bad_sharer.c)
  target_link_libraries(clgl-bad-sharer PRIVATE clgl::cl_headers)
  add_library(clgl-bad-gl MODULE host/bad_gl.c)
  target_link_libraries(clgl-bad-gl PRIVATE ${CMAKE_DL_LIBS})
  add_subdirectory(layers)
  add_library(clgl-laggard MODULE host/laggard.c)
  target_link_libraries(clgl-laggard PRIVATE clgl::cl_headers ${CMAKE_DL_LIBS})
  add_library(clgl-troublemaker MODULE host/troublemaker.c)
  target_link_libraries(clgl-troublemaker PRIVATE clgl::cl_headers)
  add_library(clgl-meddler MODULE host/meddler.c)
  target_link_libraries(clgl-meddler PRIVATE clgl::cl_headers Threads::Threads)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/host/commands host/commands/test_*.py)
  # CMake reads CXX, CXXFLAGS and CMAKE_PREFIX_PATH, so what the tests configure is built as this build is.
  string(REPLACE ";" ":" prefixes "${CMAKE_PREFIX_PATH};$ENV{CMAKE_PREFIX_PATH}")
  set(environment
      TESTED_CLGL=$<TARGET_FILE:clgl> TROUBLEMAKER=$<TARGET_FILE:clgl-troublemaker> TESTED_BUILD=${PROJECT_BINARY_DIR}
      CMAKE_COMMAND=${CMAKE_COMMAND} CTEST_COMMAND=${CMAKE_CTEST_COMMAND}
      CMAKE_PREFIX_PATH=${prefixes} CXX=${CMAKE_CXX_COMPILER}
      "CXXFLAGS=$<$<BOOL:${CLGL_SANITIZE}>:-fsanitize=address$<COMMA>undefined>")
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" topic ${script})
    add_test(NAME self.${topic} COMMAND Python3::Interpreter -B -m unittest -v test_${topic}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/host/commands)
    set_tests_properties(
      self.${topic} PROPERTIES LABELS self SKIP_REGULAR_EXPRESSION "skipped 'PoCL is not installed'" ENVIRONMENT
                               "${environment}")
  endforeach()
endif()
