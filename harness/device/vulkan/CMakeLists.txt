if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Only Linux has the route `external` so far. The check of includes reads this folder on each system.
  add_library(clgl_vulkan INTERFACE)
  target_link_libraries(clgl_vulkan INTERFACE clgl_gl clgl_notes)
  return()
endif()

# The Vulkan loader is opened at run time, so only its headers are needed here.
clgl_library(vulkan allocation.cpp api.cpp device.cpp formats.cpp handle_fd.cpp semaphore.cpp)
target_compile_definitions(clgl_vulkan PUBLIC VK_NO_PROTOTYPES)
target_link_libraries(clgl_vulkan PUBLIC clgl_gl clgl_notes clgl::vulkan_headers)
