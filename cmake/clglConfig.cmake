# find_package(clgl) gives clgl::cl, the OpenCL helpers. They need the OpenCL headers, and load the ICD loader themselves.

include(CMakeFindDependencyMacro)
find_dependency(Threads)

find_path(CLGL_cl_headers_INCLUDE_DIR CL/cl_icd.h)
if(NOT CLGL_cl_headers_INCLUDE_DIR)
  set(clgl_FOUND FALSE)
  set(clgl_NOT_FOUND_MESSAGE "clgl needs the OpenCL headers: opencl-c-headers (Fedora: opencl-headers)")
  return()
endif()

if(NOT TARGET clgl::cl_headers)
  add_library(clgl::cl_headers INTERFACE IMPORTED)
  set_target_properties(clgl::cl_headers PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${CLGL_cl_headers_INCLUDE_DIR}")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/clglTargets.cmake")
# Release 1 had <cl/calls.hpp> and <cl/layers.hpp> in clgl::cl. A program that uses neither links nothing of this.
set_property(TARGET clgl::cl APPEND PROPERTY INTERFACE_LINK_LIBRARIES clgl::intercept)
