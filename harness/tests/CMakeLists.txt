file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(clgl-self-tests ${sources})
target_link_libraries(clgl-self-tests PRIVATE clgl_quirks clgl_report pugixml::pugixml GTest::gmock_main rapidcheck)
target_compile_definitions(clgl-self-tests PRIVATE CLGL_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

add_test(NAME self.harness COMMAND clgl-self-tests)
set_tests_properties(self.harness PROPERTIES LABELS self)
