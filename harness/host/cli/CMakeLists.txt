add_executable(
  clgl
  bench.cpp
  bench_compare.cpp
  bisect.cpp
  choose_device.cpp
  compare.cpp
  coverage.cpp
  ctest_entries.cpp
  devices.cpp
  earlier_benchmarks.cpp
  earlier_devices.cpp
  exec.cpp
  explore.cpp
  faults.cpp
  list.cpp
  main.cpp
  options.cpp
  out_folder.cpp
  output.cpp
  progress.cpp
  quirks.cpp
  red_probes.cpp
  report.cpp
  repro.cpp
  run.cpp
  run_status.cpp)
target_link_libraries(clgl PRIVATE clgl_explore clgl_hazards clgl_runner clgl_report clgl_repro clgl::uv CLI11::CLI11)
target_compile_definitions(clgl PRIVATE CLGL_VERSION="${PROJECT_VERSION}")
# Always, because CLI11 takes many seconds to compile for each file.
set_target_properties(clgl PROPERTIES UNITY_BUILD ON)
add_dependencies(clgl clgl-worker clgl-bench-worker clgl-reference clgl-faults)
if(TARGET clgl-check)
  target_sources(clgl PRIVATE watched_program_linux.cpp)
  add_dependencies(clgl clgl-check clgl-preload)
else()
  target_sources(clgl PRIVATE watched_program_elsewhere.cpp)
endif()

# The build uses the checkout's tables, so that an edit needs no rebuild.
file(MAKE_DIRECTORY ${CLGL_DATA_DIR})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/results/quirks ${CLGL_DATA_DIR}/quirks SYMBOLIC COPY_ON_ERROR)
