set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(extensions GL_EXT_memory_object,GL_EXT_memory_object_fd,GL_EXT_semaphore,GL_EXT_semaphore_fd)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${CLGL_GLAD} --quiet --reproducible --api gl:compatibility=4.6,gles2=3.2 --merge --extensions=${extensions}
          --out-path ${glad} c
  VERBATIM)
add_library(clgl_glad STATIC ${glad}/src/gl.c)
target_include_directories(clgl_glad SYSTEM PUBLIC ${glad}/include)
target_compile_options(clgl_glad PRIVATE $<IF:$<C_COMPILER_ID:MSVC>,/w,-w -O0>)

clgl_library(gl buffer.cpp context.cpp formats.cpp noted_context.cpp objects.cpp program.cpp texels.cpp texture.cpp
             texture_target.cpp)
target_link_libraries(clgl_gl PUBLIC clgl_cl clgl_catalogue clgl_khronos clgl_notes clgl_tasks clgl_glad PRIVATE glfw)

# One file a window system. Their headers define macros such as None and Bool, so each is compiled alone.
if(WIN32)
  set(window_systems wgl.cpp)
  target_link_libraries(clgl_gl PRIVATE OpenGL::GL)
elseif(APPLE)
  set(window_systems cgl.cpp)
  target_link_libraries(clgl_gl PRIVATE OpenGL::GL)
else()
  set(window_systems egl.cpp egl_objects.cpp glx.cpp)
  # The headers only: see window_library.hpp.
  target_sources(clgl_gl PRIVATE egl_drivers.cpp window_library.cpp)
  target_include_directories(clgl_gl SYSTEM PRIVATE ${OPENGL_EGL_INCLUDE_DIR} ${OPENGL_GLX_INCLUDE_DIR})
  target_link_libraries(clgl_gl PRIVATE ${CMAKE_DL_LIBS})
endif()
target_sources(clgl_gl PRIVATE glfw_context.cpp ${window_systems})
set_source_files_properties(glfw_context.cpp ${window_systems} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
