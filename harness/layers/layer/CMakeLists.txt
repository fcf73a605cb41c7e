# What each OpenCL layer is made of. Objects and not an archive, because they call two functions that each layer defines
# for itself.
add_library(clgl_layer OBJECT background.cpp gl_formats.cpp gl_object.cpp host_access.cpp layer.cpp)
target_include_directories(clgl_layer PUBLIC ..)
target_link_libraries(clgl_layer PUBLIC clgl::cl_headers clgl::gl_headers clgl_tasks)

function(clgl_layer_module name)
  add_library(${name} MODULE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.cpp ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CLGL_MODULE_DIR})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(${name} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    # Khronos's loader unloads its layers at exit, while their threads may still run.
    target_link_options(${name} PRIVATE LINKER:-z,nodelete)
  endif()
endfunction()
