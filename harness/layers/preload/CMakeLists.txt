# The library that `clgl check` and `clgl exec` preload into a program, to see its GL calls.
add_library(clgl_preload INTERFACE)
target_include_directories(clgl_preload INTERFACE ..)
target_link_libraries(clgl_preload INTERFACE clgl_findings_headers)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

set(headers GL/gl.h GL/glext.h GL/glx.h GL/glxext.h EGL/egl.h EGL/eglext.h)
list(TRANSFORM headers PREPEND ${CLGL_gl_headers_INCLUDE_DIR}/)
add_custom_command(
  OUTPUT gl_hooks.c
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/write_hooks.py gl_hooks.c ${CMAKE_CURRENT_SOURCE_DIR}/calls.tsv ${headers}
  DEPENDS write_hooks.py calls.tsv ${headers}
  VERBATIM)

find_package(X11 REQUIRED)
add_library(clgl-preload MODULE preload.c gl_hooks.c)
target_link_libraries(clgl-preload PRIVATE clgl_preload clgl::gl_headers ${CMAKE_DL_LIBS})
target_include_directories(clgl-preload SYSTEM PRIVATE ${X11_INCLUDE_DIR})
target_compile_definitions(clgl-preload PRIVATE _GNU_SOURCE)
set_target_properties(clgl-preload PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CLGL_MODULE_DIR} C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
# dlsym needs its tail call in any kind of build, and POSIX lets a void* hold a function.
target_compile_options(clgl-preload PRIVATE -O2 -fno-sanitize=all -Wno-pedantic)
target_link_options(clgl-preload PRIVATE -fno-sanitize=all LINKER:-Bsymbolic)
