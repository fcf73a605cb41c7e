clgl_library(report commands.cpp digest.cpp html.cpp junit.cpp summary.cpp wording.cpp)
clgl_embed(clgl_report page/report.mustache)
target_link_libraries(clgl_report PUBLIC clgl_results PRIVATE clgl::mustache pugixml::pugixml)
