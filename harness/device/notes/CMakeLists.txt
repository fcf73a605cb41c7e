clgl_library(notes notes.cpp)
target_link_libraries(clgl_notes PUBLIC fmt::fmt)
