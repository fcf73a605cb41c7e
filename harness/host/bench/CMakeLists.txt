clgl_library(bench advice.cpp charts.cpp comparison.cpp comparison_data.cpp comparison_text.cpp contests.cpp curves.cpp files.cpp
             inputs.cpp markdown.cpp names.cpp record.cpp statistics.cpp summary.cpp units.cpp)
target_link_libraries(clgl_bench PUBLIC clgl_results)
