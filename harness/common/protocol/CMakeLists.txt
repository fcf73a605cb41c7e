clgl_library(protocol protocol.cpp)
target_link_libraries(clgl_protocol PUBLIC clgl_results)
