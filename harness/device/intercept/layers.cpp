#include "intercept/layers.hpp"

#include <CL/cl_layer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <stdexcept>

#include "cl/hooks.hpp"
#include "cl/library.hpp"

namespace clgl::cl {
namespace {

constexpr cl_uint table_size = sizeof(cl_icd_dispatch) / sizeof(void*);

std::vector<std::string>& wanted_layers() {
  static std::vector<std::string> paths;
  return paths;
}

void start_loader(const cl_icd_dispatch& loader) {
  const CallInProgress call("clGetPlatformIDs");
  cl_uint platforms = 0;
  loader.clGetPlatformIDs(0, nullptr, &platforms);  // a loader starts at its first call
}

cl_icd_dispatch stacked(const std::string& path, const cl_icd_dispatch& below) {
  const auto start = Library(path).find<std::remove_pointer_t<pfn_clInitLayer>>("clInitLayer");
  const auto* kept_below = new cl_icd_dispatch(below);  // the layer may use it until the process ends
  const cl_icd_dispatch* own = nullptr;
  cl_uint own_size = 0;
  if (start == nullptr || start(table_size, kept_below, &own_size, &own) != CL_SUCCESS)
    throw std::runtime_error(path + " did not start");

  // A layer's table can be short, and is null for the calls that it does not take.
  auto entries = std::bit_cast<std::array<void*, table_size>>(below);
  for (cl_uint i = 0; i < std::min(own_size, table_size); ++i) {
    if (void* entry = reinterpret_cast<void* const*>(own)[i]) entries[i] = entry;
  }
  return std::bit_cast<cl_icd_dispatch>(entries);
}

}  // namespace

void insist_on_layers(std::vector<std::string> paths) {
  wanted_layers() = std::move(paths);
  hooks.table = with_layers;
}

cl_icd_dispatch with_layers(const cl_icd_dispatch& loader) {
  if (wanted_layers().empty()) return loader;
  start_loader(loader);
  cl_icd_dispatch table = loader;
  for (const auto& path : wanted_layers()) {
    if (Library::is_loaded(path)) continue;
    try {
      table = stacked(path, table);
    } catch (const std::runtime_error& error) {
      std::fprintf(stderr, "A layer is left out: %s\n", error.what());
    }
  }
  return table;
}

}  // namespace clgl::cl
