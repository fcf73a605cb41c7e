# The planted faults and the mutants, a layer over the reference driver.
file(GLOB sources CONFIGURE_DEPENDS *.cpp mutants/*.cpp)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(FILTER sources EXCLUDE REGEX "/external\\.cpp$")
endif()
clgl_layer_module(clgl-faults ${sources})
target_link_libraries(clgl-faults PRIVATE clgl_layer ${CMAKE_DL_LIBS})
# Mutants are many and small, so each file may name its own as it likes.
file(GLOB mutants CONFIGURE_DEPENDS mutants/*.cpp)
set_source_files_properties(${mutants} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A mechanical mutant names its call and its values. The values' names come from the OpenCL headers.
set(values "")
foreach(header cl.h cl_gl.h cl_egl.h)
  file(STRINGS ${CLGL_cl_headers_INCLUDE_DIR}/CL/${header} definitions REGEX "^#define CL_[A-Z0-9_]+ +(-?[0-9]+|0x[0-9A-Fa-f]+) *$")
  list(TRANSFORM definitions REPLACE "^#define ([^ ]+) +([^ ]+).*" "{\"\\1\", \\2},\n")
  string(APPEND values ${definitions})
endforeach()
file(GENERATE OUTPUT generated/values.inc CONTENT "${values}")
configure_file(${PROJECT_SOURCE_DIR}/harness/device/cl/entry_points.inc generated/entry_points.inc COPYONLY)
target_include_directories(clgl-faults SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
