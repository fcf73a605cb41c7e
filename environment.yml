# What builds clgl on a system whose own packages are too old or unknown to scripts/run. See docs/installing.md, which
# also names the three small things that are not in here.
name: clgl
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake>=3.22
  - ninja
  - python
  - pip
  - benchmark
  - cli11
  - fmt
  - glfw
  - gmock
  - gtest
  - libuv
  - nlohmann_json
  - opencl-headers
  - pugixml
  - rapidcheck
  - tomlplusplus
  # The rest are for Linux. sel() is micromamba's own syntax.
  - sel(linux): libegl-devel
  - sel(linux): libgl-devel
  - sel(linux): libglx-devel
  - sel(linux): libopengl-devel
  - sel(linux): libvulkan-headers
  - sel(linux): ocl-icd
  - sel(linux): xorg-libx11
  - sel(linux): xorg-xorgproto
