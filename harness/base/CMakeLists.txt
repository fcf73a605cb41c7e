clgl_library(base environment.cpp files.cpp text.cpp version.cpp)
target_link_libraries(clgl_base PUBLIC fmt::fmt PRIVATE clgl::uv)
