/* What makes a library an OpenCL layer. The one file that includes this defines replace_calls(). */
#pragma once

#include <CL/cl_layer.h>

/* The next layer, or the driver. */
static cl_icd_dispatch below;

/* `ours` starts as a copy of `below`. */
static void replace_calls(cl_icd_dispatch* ours);

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* size_ret) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  if (value != NULL && size >= sizeof version) *(cl_layer_api_version*)value = version;
  if (size_ret != NULL) *size_ret = sizeof version;
  return CL_SUCCESS;
}

cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entries_ret,
                               const cl_icd_dispatch** layer) {
  static cl_icd_dispatch ours;
  *entries_ret = sizeof ours / sizeof(void*);
  if (entries < *entries_ret) return CL_INVALID_VALUE;
  ours = below = *target;
  replace_calls(&ours);
  *layer = &ours;
  return CL_SUCCESS;
}
