# Each folder is a suite, and each .cpp file in it is built into the worker.
add_executable(clgl-worker)
set(suites buffer depth fill handles multisample objects properties scenarios sequences sync texture threading version)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND suites egl_image external)
endif()
foreach(suite ${suites} support sequences/engine sequences/actions)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  target_sources(clgl-worker PRIVATE ${sources})
  string(MAKE_C_IDENTIFIER ${suite} group)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(clgl-worker PROPERTIES UNITY_BUILD_MODE GROUP)
target_include_directories(clgl-worker PRIVATE .)
target_link_libraries(clgl-worker PRIVATE clgl_worker clgl_intercept clgl::uv)
set(kernels ${PROJECT_SOURCE_DIR}/kernels)
clgl_embed(clgl-worker ${kernels}/display.glsl ${kernels}/fountain.cl ${kernels}/fountain.glsl ${kernels}/pattern.cl
           ${kernels}/slow_copy.glsl ${kernels}/fill.cl ${kernels}/fill_image.cl
           ${kernels}/copy_texels.glsl ${kernels}/copy_words.glsl ${kernels}/store_words.glsl
           sequences/found.steps sequences/stored.steps)
clgl_embed(clgl-worker ${kernels}/depth.cl ${kernels}/describe_image.cl ${kernels}/draw_plane.glsl ${kernels}/multisample.cl)
if(NOT CMAKE_UNITY_BUILD)
  target_precompile_headers(clgl-worker PRIVATE ${PROJECT_SOURCE_DIR}/harness/device/fixture/test.hpp)
endif()

# Stands for another library in the same process, so it is C and calls the loader by itself.
add_library(clgl-foreign MODULE handles/foreign/foreign.c)
# On macOS the driver is the system's framework, even where an ICD loader is installed too.
target_link_libraries(clgl-foreign PRIVATE "$<IF:$<PLATFORM_ID:Darwin>,-framework OpenCL,OpenCL::OpenCL>" clgl::cl_headers)
set_target_properties(clgl-foreign PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CLGL_MODULE_DIR}
                                              WINDOWS_EXPORT_ALL_SYMBOLS ON)
add_dependencies(clgl-worker clgl-foreign)

add_subdirectory(benchmarks)
