clgl_library(
  runner
  batches.cpp
  benchmarks.cpp
  choice.cpp
  device_id.cpp
  device_run.cpp
  display.cpp
  drivers.cpp
  event_order.cpp
  interrupt.cpp
  journal.cpp
  listing.cpp
  parallel.cpp
  process.cpp
  running_test.cpp
  sharing_probe.cpp
  worker.cpp)
target_link_libraries(clgl_runner PUBLIC clgl_protocol clgl_quirks PRIVATE clgl::uv Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(clgl_runner PRIVATE CLGL_VERSION="${PROJECT_VERSION}")
