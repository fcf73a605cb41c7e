# The reference driver, an OpenCL layer. See docs/reference-driver.md.
clgl_layer_module(clgl-reference
  driver/acquire.cpp driver/base_formats.cpp driver/contexts.cpp driver/corrections.cpp driver/driver.cpp
  driver/events.cpp driver/extensions.cpp driver/lifetimes.cpp driver/misuse.cpp driver/objects.cpp driver/platform.cpp
  driver/programs.cpp driver/stand_in_commands.cpp driver/stand_ins.cpp
  gl/depth.cpp gl/multisample.cpp gl/object.cpp gl/share_group.cpp gl/transfer.cpp gl/window_system.cpp)
clgl_embed(clgl-reference driver/prelude.cl)
target_link_libraries(clgl-reference PRIVATE clgl_check clgl_layer fmt::fmt)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  find_package(X11 REQUIRED)
  target_sources(clgl-reference PRIVATE
    driver/egl_acquire.cpp driver/egl_events.cpp driver/egl_images.cpp
    external/handovers.cpp external/imports.cpp external/lavapipe.cpp external/queries.cpp
    gl/egl.cpp gl/egl_sibling.cpp gl/glx.cpp)
  target_link_libraries(clgl-reference PRIVATE OpenGL::EGL OpenGL::GLX X11::X11 clgl::vulkan_headers ${CMAKE_DL_LIBS})
  set_source_files_properties(gl/glx.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib's macros take common words.
elseif(WIN32)
  target_sources(clgl-reference PRIVATE gl/wgl.cpp)
  target_link_libraries(clgl-reference PRIVATE OpenGL::GL)
endif()
