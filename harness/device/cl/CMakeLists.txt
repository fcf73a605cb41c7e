clgl_library(cl api.cpp apple.cpp devices.cpp error.cpp fill.cpp fill_stock.cpp hooks.cpp library.cpp loader.cpp
             program.cpp properties.cpp)
clgl_embed(clgl_cl ${PROJECT_SOURCE_DIR}/kernels/fill.cl ${PROJECT_SOURCE_DIR}/kernels/fill_image.cl)
target_link_libraries(clgl_cl PUBLIC clgl_version clgl::cl_headers Threads::Threads PRIVATE ${CMAKE_DL_LIBS})

# Applications use it too: see docs/installing.md. The table of entry points has its types only at this version.
set_target_properties(clgl_cl PROPERTIES EXPORT_NAME cl)
target_compile_features(clgl_cl PUBLIC cxx_std_20)
target_compile_definitions(clgl_cl INTERFACE CL_TARGET_OPENCL_VERSION=300)
