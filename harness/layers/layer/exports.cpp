// The functions that the ICD loader looks for in a layer.
#ifdef _WIN32
#define CLGL_EXPORT __declspec(dllexport)
#else
#define CLGL_EXPORT __attribute__((visibility("default")))
#endif

#include <algorithm>
#include <cstring>

#include "layer/layer.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"

using namespace clgl::reference;

// From CL/cl_layer.h, which declares the functions without exporting them.
constexpr cl_uint layer_api_version_query = 0x4240;
constexpr cl_uint layer_api_version = 100;

extern "C" CLGL_EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_uint name, size_t capacity, void* value, size_t* size) {
  if (name != layer_api_version_query) return CL_INVALID_VALUE;
  return Reply{capacity, value, size}.with(layer_api_version);
}

extern "C" CLGL_EXPORT cl_int CL_API_CALL clInitLayer(cl_uint entries_below, const Table* below, cl_uint* entries,
                                                      const Table** table) {
  return error_code_of([&] {
    require(below && entries && table, CL_INVALID_VALUE);
    // A module that is named twice would become its own `next`.
    require(!self.clGetPlatformIDs, CL_INVALID_OPERATION);
    *entries = std::min<cl_uint>(entries_below, sizeof(Table) / sizeof(void*));
    std::memcpy(&next, below, *entries * sizeof(void*));
    self = next;
    install_lookups(self);
    install(self);
    *table = &self;
  });
}

// Newer versions of Khronos's loader call this one, and silently pass over a layer that lacks it.
extern "C" CLGL_EXPORT cl_int CL_API_CALL clInitLayerWithProperties(cl_uint entries_below, const Table* below,
                                                                    cl_uint* entries, const Table** table,
                                                                    const cl_ulong* /*properties*/) {
  return clInitLayer(entries_below, below, entries, table);
}
