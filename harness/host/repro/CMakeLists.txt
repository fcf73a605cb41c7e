clgl_library(repro c_text.cpp edits.cpp head.cpp helper_library.cpp kernel_source.cpp legality.cpp listing.cpp program.cpp
             recorded_test.cpp reproducer.cpp roles.cpp shortening.cpp statements.cpp tidying.cpp trial.cpp)
clgl_embed(clgl_repro helpers/basics.c.in helpers/contexts.c.in helpers/data.c.in helpers/depth.c.in helpers/checks.c.in
           helpers/egl.c.in helpers/vulkan.c.in)
target_link_libraries(clgl_repro PUBLIC clgl_recording clgl_runner PRIVATE clgl_khronos)
