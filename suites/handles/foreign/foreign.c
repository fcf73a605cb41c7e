#include "foreign.h"

#include <CL/cl.h>

int32_t foreign_count_devices(intptr_t context, uint32_t* count) {
  return clGetContextInfo((cl_context)context, CL_CONTEXT_NUM_DEVICES, sizeof *count, count, NULL);
}

int32_t foreign_invert_bytes(intptr_t queue, intptr_t buffer) {
  size_t size = 0;
  cl_int status = clGetMemObjectInfo((cl_mem)buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
  if (status != CL_SUCCESS) return status;
  unsigned char* bytes = clEnqueueMapBuffer((cl_command_queue)queue, (cl_mem)buffer, CL_TRUE,
                                            CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &status);
  if (status != CL_SUCCESS) return status;
  for (size_t i = 0; i < size; ++i) bytes[i] = (unsigned char)~bytes[i];
  return clEnqueueUnmapMemObject((cl_command_queue)queue, (cl_mem)buffer, bytes, 0, NULL, NULL);
}

int32_t foreign_retain_buffer(intptr_t buffer) { return clRetainMemObject((cl_mem)buffer); }

int32_t foreign_release_buffer(intptr_t buffer) { return clReleaseMemObject((cl_mem)buffer); }

intptr_t foreign_make_buffer(intptr_t context, size_t size) {
  return (intptr_t)clCreateBuffer((cl_context)context, CL_MEM_READ_WRITE, size, NULL, NULL);
}
