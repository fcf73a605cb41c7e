# The naming of an application's mistakes. It knows no driver, and leaves to its caller what a finding leads to.
clgl_library(check commands.cpp finding.cpp gl_objects.cpp peek.cpp properties.cpp tracker.cpp)
target_link_libraries(clgl_check PUBLIC clgl_layer PRIVATE fmt::fmt)
