clgl_library(routes gl_sharing.cpp route.cpp)
target_link_libraries(clgl_routes PUBLIC clgl_gl)
