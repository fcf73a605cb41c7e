# Plain OpenCL and GL programs, run on the reference driver.
find_package(X11 REQUIRED)
add_library(clgl-test-session STATIC main.cpp session.cpp)
target_link_libraries(clgl-test-session PUBLIC GTest::gtest OpenCL::OpenCL OpenGL::OpenGL OpenGL::EGL OpenGL::GLX X11::X11)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(clgl-reference-tests failures_test.cpp mistakes_test.cpp sharing_test.cpp stand_ins_test.cpp)
target_link_libraries(clgl-reference-tests PRIVATE clgl-test-session)

add_executable(clgl-watch-tests watch_handovers_test.cpp watch_waits_test.cpp watch_wrapping_test.cpp watched_session.cpp)
target_link_libraries(clgl-watch-tests PRIVATE clgl-test-session clgl_findings)

add_executable(clgl-frames frames.c)
target_link_libraries(clgl-frames PRIVATE OpenCL::OpenCL OpenGL::OpenGL OpenGL::GLX X11::X11)

function(clgl_test_under_exec name)
  add_test(NAME ${name} COMMAND $<TARGET_FILE:clgl> exec ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS self SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

# Without the layer that watches, the reference driver names some mistakes by itself.
set(unwatched --no-preload env -u CLGL_CHECK_FOLDER OPENCL_LAYERS=$<TARGET_FILE:clgl-reference>)
foreach(winsys glx egl gles)
  clgl_test_under_exec(reference.${winsys} ${unwatched} $<TARGET_FILE:clgl-reference-tests> ${winsys})
  clgl_test_under_exec(watch.${winsys} $<TARGET_FILE:clgl-watch-tests> ${winsys})
endforeach()
# As on NVIDIA, the context has only the version that was asked for, and the rest as extensions.
clgl_test_under_exec(watch.gl-3.3 env MESA_GL_VERSION_OVERRIDE=3.3 MESA_EXTENSION_OVERRIDE=-GL_ARB_texture_view
                     $<TARGET_FILE:clgl-watch-tests> egl)
# Debian's packages are for the system's Python. It cannot load a module that was built with a sanitizer.
if(EXISTS /usr/bin/python3 AND NOT CLGL_SANITIZE)
  clgl_test_under_exec(reference.pyopencl /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/pyopencl_sharing.py)
endif()
