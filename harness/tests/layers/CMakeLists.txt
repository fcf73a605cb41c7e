# Plain OpenCL and GL programs, run on the reference driver.
find_package(X11 REQUIRED)
add_executable(clgl-reference-tests failures_test.cpp main.cpp mistakes_test.cpp session.cpp sharing_test.cpp)
target_link_libraries(clgl-reference-tests PRIVATE GTest::gtest OpenCL::OpenCL OpenGL::OpenGL OpenGL::EGL OpenGL::GLX
                                                   X11::X11)
target_sources(clgl-reference-tests PRIVATE stand_ins_test.cpp)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The checks need no driver.
add_executable(clgl-check-tests checks_test.cpp)
target_link_libraries(clgl-check-tests PRIVATE clgl_check GTest::gtest_main)
add_test(NAME reference.checks COMMAND clgl-check-tests)
set_tests_properties(reference.checks PROPERTIES LABELS self)

function(clgl_reference_test name)
  add_test(NAME reference.${name} COMMAND $<TARGET_FILE:clgl> exec -- ${ARGN})
  set_tests_properties(reference.${name} PROPERTIES LABELS self SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

foreach(winsys glx egl gles)
  clgl_reference_test(${winsys} $<TARGET_FILE:clgl-reference-tests> ${winsys})
endforeach()
# Debian's packages are for the system's Python. It cannot load a module that was built with a sanitizer.
if(EXISTS /usr/bin/python3 AND NOT CLGL_SANITIZE)
  clgl_reference_test(pyopencl /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/pyopencl_sharing.py)
endif()
