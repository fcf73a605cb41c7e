clgl_library(catalogue device.cpp faults.cpp features.cpp json.cpp needs.cpp requirements.cpp test_name.cpp)
clgl_embed(clgl_catalogue faults.tsv ${PROJECT_SOURCE_DIR}/suites/requirements.tsv)
target_link_libraries(clgl_catalogue PUBLIC clgl_base nlohmann_json::nlohmann_json)

# Apart, so that a new proof rebuilds little.
clgl_library(proofs proofs.cpp)
clgl_embed(clgl_proofs ${PROJECT_SOURCE_DIR}/suites/proofs.tsv)
target_link_libraries(clgl_proofs PRIVATE clgl_base)
