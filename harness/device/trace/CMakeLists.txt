clgl_library(trace recorder.cpp words.cpp)
target_link_libraries(clgl_trace PUBLIC clgl_base PRIVATE clgl_gl clgl_khronos clgl_results)
