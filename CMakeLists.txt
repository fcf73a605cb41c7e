cmake_minimum_required(VERSION 3.22)
project(clgl VERSION 0.1.0 DESCRIPTION "Conformance suite for OpenCL/OpenGL interop" LANGUAGES C CXX)

option(CLGL_SELF_TESTS "Build the tests of the harness itself" ON)
option(CLGL_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
option(CLGL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CMAKE_UNITY_BUILD "Compile each target's files together, which makes a clean build much quicker" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Settings)
include(Dependencies)
include(Embed)
enable_testing()

foreach(folder base catalogue results quirks report cl gl fixture reference runner cli tests)
  if(EXISTS ${PROJECT_SOURCE_DIR}/harness/${folder}/CMakeLists.txt)
    add_subdirectory(harness/${folder})
  endif()
endforeach()
