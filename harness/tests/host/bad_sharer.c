/* A layer that spoils sharing in the way that BAD_SHARING says. Over the planted fault sharing-not-advertised it stands
   for an update that breaks such a driver. */

#include <stdlib.h>
#include <string.h>

#include "layer_entry_points.h"

static int is_asked(const char* name) {
  const char* asked = getenv("BAD_SHARING");
  return asked != NULL && strcmp(asked, name) == 0;
}

static cl_int CL_API_CALL memory_info(cl_mem memory, cl_mem_info name, size_t size, void* value, size_t* size_ret) {
  const cl_int status = below.clGetMemObjectInfo(memory, name, size, value, size_ret);
  if (is_asked("wrong-size") && status == CL_SUCCESS && name == CL_MEM_SIZE && value != NULL) *(size_t*)value += 4096;
  return status;
}

static cl_mem CL_API_CALL wrap(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* status) {
  if (!is_asked("refuses-to-wrap")) return below.clCreateFromGLBuffer(context, flags, name, status);
  if (status != NULL) *status = CL_INVALID_GL_OBJECT;
  return NULL;
}

static cl_int CL_API_CALL acquire(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits,
                                  const cl_event* events, cl_event* event) {
  if (is_asked("crashes-in-acquire")) abort();
  if (is_asked("refuses-to-acquire")) return CL_OUT_OF_RESOURCES;
  return below.clEnqueueAcquireGLObjects(queue, count, objects, waits, events, event);
}

static void replace_calls(cl_icd_dispatch* ours) {
  ours->clGetMemObjectInfo = memory_info;
  ours->clCreateFromGLBuffer = wrap;
  ours->clEnqueueAcquireGLObjects = acquire;
}
