# A worker of its own, which `clgl bench` supervises. See docs/benchmarks.md.
add_executable(clgl-bench-worker acquire.cpp creation.cpp fill.cpp frames.cpp streams.cpp sync.cpp support/frame.cpp
               support/host_copy.cpp support/main.cpp support/measure.cpp support/trial.cpp)
clgl_embed(clgl-bench-worker ${PROJECT_SOURCE_DIR}/kernels/frames.cl)
target_include_directories(clgl-bench-worker PRIVATE ..)
target_link_libraries(clgl-bench-worker PRIVATE clgl_session clgl_supervision benchmark::benchmark)

add_test(NAME self.bench-quick COMMAND clgl bench --quick --device reference --out ${PROJECT_BINARY_DIR}/bench-quick)
set_tests_properties(self.bench-quick PROPERTIES LABELS self)
