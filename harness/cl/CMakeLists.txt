clgl_library(cl api.cpp calls.cpp devices.cpp error.cpp fill.cpp library.cpp program.cpp properties.cpp)
clgl_embed(clgl_cl ${PROJECT_SOURCE_DIR}/kernels/fill.cl ${PROJECT_SOURCE_DIR}/kernels/fill_image.cl)
target_link_libraries(clgl_cl PUBLIC clgl_base clgl::cl_headers Threads::Threads PRIVATE ${CMAKE_DL_LIBS})
