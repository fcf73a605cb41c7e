clgl_library(trace answers.cpp constants.cpp egl_steps.cpp external_steps.cpp handles.cpp host_data.cpp mappings.cpp
             operands.cpp pen.cpp recorder.cpp scribe.cpp transfers.cpp words.cpp)
target_link_libraries(clgl_trace PUBLIC clgl_base PRIVATE clgl_gl clgl_khronos clgl_recording clgl_results)
