# Apart, because the exported OpenCL helpers use it and must need no other library.
clgl_library(version version.cpp)
set_target_properties(clgl_version PROPERTIES EXPORT_NAME version)

# Apart, because the layers use it.
clgl_library(tasks task_thread.cpp)
target_link_libraries(clgl_tasks PUBLIC Threads::Threads)

clgl_library(base child.cpp descriptors.cpp environment.cpp files.cpp text.cpp)
target_link_libraries(clgl_base PUBLIC clgl_version fmt::fmt PRIVATE clgl::uv)

if(WIN32)
  target_sources(clgl_base PRIVATE foreground_windows.cpp)
  # A linker takes no resource from an archive, so each program gets the object itself.
  enable_language(RC)
  add_library(clgl_manifest OBJECT windows/manifest.rc)
  target_link_libraries(clgl_base INTERFACE $<TARGET_OBJECTS:clgl_manifest>)
  target_link_options(clgl_base INTERFACE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
else()
  target_sources(clgl_base PRIVATE foreground_posix.cpp)
endif()
