# Finds every dependency, and names all that are missing in one message.

set(missing "")

macro(clgl_require found what debian fedora)
  if(NOT ${found})
    string(APPEND missing "\n  ${what} (Debian and Ubuntu: ${debian}; Fedora: ${fedora})")
  endif()
endmacro()

macro(clgl_require_package package debian fedora)
  find_package(${package} QUIET ${ARGN})
  clgl_require(${package}_FOUND ${package} ${debian} ${fedora})
endmacro()

# For the libraries that Debian ships with no CMake package.
macro(clgl_require_header target header debian fedora)
  find_path(CLGL_${target}_INCLUDE_DIR ${header} PATH_SUFFIXES stb kainjow)
  clgl_require(CLGL_${target}_INCLUDE_DIR <${header}> ${debian} ${fedora})
  add_library(clgl::${target} INTERFACE IMPORTED)
  set_target_properties(clgl::${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${CLGL_${target}_INCLUDE_DIR}")
endmacro()

find_package(Threads REQUIRED)
clgl_require_package(GTest libgtest-dev gtest-devel)
clgl_require_package(benchmark libbenchmark-dev google-benchmark-devel)
clgl_require_package(OpenCL ocl-icd-opencl-dev ocl-icd-devel)
clgl_require_package(glfw3 libglfw3-dev glfw-devel)
clgl_require_package(CLI11 libcli11-dev cli11-devel)
clgl_require_package(tomlplusplus libtomlplusplus-dev tomlplusplus-devel)
clgl_require_package(nlohmann_json nlohmann-json3-dev json-devel)
clgl_require_package(fmt libfmt-dev fmt-devel)
clgl_require_package(pugixml libpugixml-dev pugixml-devel)
clgl_require_header(cl_headers CL/cl_icd.h opencl-c-headers opencl-headers)
clgl_require_header(gl_headers GL/glcorearb.h libgl-dev libglvnd-devel)
clgl_require_header(stb stb_image_write.h libstb-dev stb_image_write-devel)
clgl_require_header(mustache mustache.hpp libkainjow-mustache-dev mustache-devel)
clgl_require_header(uv uv.h libuv1-dev libuv-devel)
find_library(CLGL_uv_LIBRARY NAMES uv libuv uv_a)
set_target_properties(clgl::uv PROPERTIES INTERFACE_LINK_LIBRARIES "${CLGL_uv_LIBRARY}")
if(WIN32) # What a static libuv needs.
  target_link_libraries(clgl::uv INTERFACE dbghelp iphlpapi psapi userenv ws2_32)
endif()

if(WIN32 OR APPLE)
  find_package(OpenGL REQUIRED)
else()
  find_package(OpenGL QUIET COMPONENTS EGL GLX)
  clgl_require(OpenGL_EGL_FOUND EGL libegl-dev libglvnd-devel)
  clgl_require(OpenGL_GLX_FOUND GLX libglx-dev libglvnd-devel)
  clgl_require_header(vulkan_headers vulkan/vulkan_core.h libvulkan-dev vulkan-headers)
endif()

find_package(Python3 QUIET COMPONENTS Interpreter)
clgl_require(Python3_FOUND "Python 3" python3 python3)

include(Glad)
clgl_find_glad()
clgl_require(CLGL_GLAD "GLAD 2" python3-glad python3-glad2)

if(CLGL_SELF_TESTS)
  clgl_require_package(rapidcheck librapidcheck-dev rapidcheck-devel)
  find_path(CLGL_gmock_INCLUDE_DIR gmock/gmock.h)
  clgl_require(CLGL_gmock_INCLUDE_DIR GoogleMock libgmock-dev gmock-devel)
endif()

if(missing)
  message(FATAL_ERROR "These are missing:${missing}\n"
                      "scripts/run installs them on Debian 12 and 13, Ubuntu 24.04 and Fedora. "
                      "On other systems, macOS included, see \"Other systems\" in docs/installing.md.")
endif()
