# The reference driver and its planted faults: two OpenCL layers. See docs/reference-driver.md.

# Objects and not an archive, because they call two functions that each layer defines for itself.
add_library(clgl_layer OBJECT layer/background.cpp layer/host_access.cpp layer/layer.cpp)
target_include_directories(clgl_layer PUBLIC ${PROJECT_SOURCE_DIR}/harness)
target_link_libraries(clgl_layer PUBLIC clgl::cl_headers clgl::gl_headers Threads::Threads)

function(clgl_layer_module name)
  add_library(${name} MODULE layer/exports.cpp ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CLGL_MODULE_DIR})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(${name} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/layer/exports.map)
  endif()
endfunction()

clgl_layer_module(clgl-reference
  driver/acquire.cpp driver/contexts.cpp driver/corrections.cpp driver/driver.cpp driver/events.cpp
  driver/extensions.cpp driver/lifetimes.cpp driver/misuse.cpp driver/objects.cpp driver/platform.cpp
  gl/formats.cpp gl/object.cpp gl/peek.cpp gl/share_group.cpp gl/transfer.cpp gl/window_system.cpp)
target_link_libraries(clgl-reference PRIVATE clgl_layer fmt::fmt)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  find_package(X11 REQUIRED)
  target_sources(clgl-reference PRIVATE gl/egl.cpp gl/glx.cpp)
  target_link_libraries(clgl-reference PRIVATE OpenGL::EGL OpenGL::GLX X11::X11)
  set_source_files_properties(gl/glx.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib's macros take common words.
elseif(WIN32)
  target_sources(clgl-reference PRIVATE gl/wgl.cpp)
  target_link_libraries(clgl-reference PRIVATE OpenGL::GL)
endif()

clgl_library(fault_catalogue
  faults/acquire.cpp faults/application_gl.cpp faults/buffer.cpp faults/damage.cpp faults/fault.cpp faults/fill.cpp
  faults/handles.cpp faults/info.cpp faults/legal.cpp faults/properties.cpp faults/renderbuffer.cpp faults/sync.cpp
  faults/texture.cpp faults/threading.cpp faults/version.cpp)
target_link_libraries(clgl_fault_catalogue PRIVATE clgl_layer ${CMAKE_DL_LIBS})

clgl_layer_module(clgl-faults faults/plant.cpp)
target_link_libraries(clgl-faults PRIVATE clgl_fault_catalogue clgl::cl_headers)

if(CLGL_SELF_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(clgl-reference-tests tests/main.cpp tests/mistakes_test.cpp tests/session.cpp tests/sharing_test.cpp)
  target_include_directories(clgl-reference-tests PRIVATE ${PROJECT_SOURCE_DIR}/harness)
  target_link_libraries(clgl-reference-tests PRIVATE GTest::gtest OpenCL::OpenCL OpenGL::OpenGL OpenGL::EGL OpenGL::GLX
                                                     X11::X11)
  set_source_files_properties(tests/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  function(clgl_reference_test name)
    add_test(NAME reference.${name} COMMAND $<TARGET_FILE:clgl> exec -- ${ARGN})
    set_tests_properties(reference.${name} PROPERTIES LABELS self SKIP_RETURN_CODE 77 TIMEOUT 300)
  endfunction()

  foreach(winsys glx egl gles)
    clgl_reference_test(${winsys} $<TARGET_FILE:clgl-reference-tests> ${winsys})
  endforeach()
  # Debian's packages are for the system's Python. It cannot load a module that was built with a sanitizer.
  if(EXISTS /usr/bin/python3 AND NOT CLGL_SANITIZE)
    clgl_reference_test(pyopencl /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/tests/pyopencl_sharing.py)
  endif()
endif()
