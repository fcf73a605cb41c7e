clgl_library(catalogue counterparts.cpp device.cpp faults.cpp features.cpp json.cpp needs.cpp requirements.cpp
             test_name.cpp)
set(suites ${PROJECT_SOURCE_DIR}/suites)
clgl_embed(clgl_catalogue faults.tsv ${suites}/requirements.tsv ${suites}/egl_image/egl_image_counterparts.tsv
           ${suites}/external/external_counterparts.tsv)
target_link_libraries(clgl_catalogue PUBLIC clgl_base nlohmann_json::nlohmann_json)

# Apart, so that a new proof rebuilds little.
clgl_library(proofs proofs.cpp)
clgl_embed(clgl_proofs ${suites}/proofs.tsv)
target_link_libraries(clgl_proofs PRIVATE clgl_base)
