# What a worker puts into the hooks of cl/hooks.hpp: which call each thread is in, and layers where a loader has none.
clgl_library(intercept calls.cpp layers.cpp)
target_link_libraries(clgl_intercept PUBLIC clgl_cl)
# File by file, so that a program links only the one that it uses.
set_target_properties(clgl_intercept PROPERTIES EXPORT_NAME intercept UNITY_BUILD OFF)
