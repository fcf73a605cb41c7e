clgl_library(results benchmark.cpp benchmark_json.cpp call_log.cpp calls.cpp cause.cpp failure.cpp files.cpp json.cpp json_file.cpp merge.cpp run.cpp
             selection.cpp test_name.cpp titles.cpp worker_results.cpp)
target_link_libraries(clgl_results PUBLIC clgl_catalogue)
