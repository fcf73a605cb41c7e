cmake_minimum_required(VERSION 3.22)
project(clgl VERSION 0.2.0 DESCRIPTION "Conformance suite for OpenCL/OpenGL interop" LANGUAGES C CXX)

option(CLGL_SELF_TESTS "Build the tests of the harness itself" ON)
option(CLGL_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
option(CLGL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CMAKE_UNITY_BUILD "Compile each target's files together, which makes a clean build much quicker" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Settings)
include(Dependencies)
include(Embed)
enable_testing()

foreach(folder common/base common/khronos common/catalogue common/results common/protocol common/recording
               common/findings
               device/notes device/cl device/intercept device/gl device/vulkan device/routes device/trace
               device/fixture device/worker
               layers/layer layers/check layers/preload layers/watch layers/reference layers/faults
               host/quirks host/bench host/report host/runner host/repro host/explore host/cli)
  add_subdirectory(harness/${folder})
endforeach()
add_subdirectory(suites)
include(Layering)
if(CLGL_SELF_TESTS)
  add_subdirectory(harness/tests)
endif()

include(Install)

# ctest runs this script when it starts, so it finds the devices of that moment.
file(GENERATE OUTPUT suite_entries.cmake CONTENT
     "include([[${PROJECT_SOURCE_DIR}/cmake/SuiteEntries.cmake]])\nclgl_add_suite_entries([[$<TARGET_FILE:clgl>]] [[${PROJECT_BINARY_DIR}/results]])\n")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${PROJECT_BINARY_DIR}/suite_entries.cmake)
