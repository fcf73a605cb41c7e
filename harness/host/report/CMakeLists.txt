clgl_library(report benchmark_section.cpp call_text.cpp cards.cpp change.cpp commands.cpp comparison.cpp
             comparison_json.cpp comparison_text.cpp digest.cpp group_patterns.cpp harm.cpp headline.cpp history.cpp
             history_formats.cpp history_section.cpp html.cpp junit.cpp outline.cpp page_data.cpp pictures.cpp
             quirk_listing.cpp route_table.cpp run_titles.cpp summary.cpp test_table.cpp wording.cpp)
clgl_embed(clgl_report page/report.mustache page/report.css page/model.js page/widgets.js page/address.js page/filter.js
           page/overview.js page/safety.js page/textures.js page/tests.js page/detail.js page/main.js page/cards.mustache
           page/causes.mustache page/cause.mustache page/history.mustache page/benchmarks.mustache page/benchmarks.css)
target_link_libraries(clgl_report PUBLIC clgl_bench clgl_quirks PRIVATE clgl::mustache pugixml::pugixml)
