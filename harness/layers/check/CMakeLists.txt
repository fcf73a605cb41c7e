# The naming of an application's mistakes. It knows no driver, and leaves to its caller what a finding leads to.
clgl_library(check commands.cpp finding.cpp gl_objects.cpp peek.cpp properties.cpp tracker.cpp)
target_link_libraries(clgl_check PUBLIC clgl_findings_headers clgl_layer PRIVATE fmt::fmt)

# What only the layer that watches a program needs, and the reference driver does not.
clgl_library(check_program arguments.cpp gl_tracker.cpp ids.cpp order.cpp queues.cpp synchronisation.cpp wrapping.cpp)
target_link_libraries(clgl_check_program PUBLIC clgl_check PRIVATE clgl_khronos fmt::fmt)
