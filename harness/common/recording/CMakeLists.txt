clgl_library(recording expression.cpp recording_file.cpp)
target_link_libraries(clgl_recording PUBLIC clgl_base PRIVATE clgl_catalogue)
