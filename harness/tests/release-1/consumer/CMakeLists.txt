# An application that uses the installed OpenCL helpers. .ci/checks/install builds and runs it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

find_package(clgl 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE clgl::cl)
