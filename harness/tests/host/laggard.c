/* Trouble that undermines a test rather than failing it. LAGGARD says which. It is a layer, and for "binds-once" also
   a library to preload. */
#define _GNU_SOURCE
#include <CL/cl_layer.h>
#include <EGL/egl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cl_icd_dispatch below;
static cl_icd_dispatch ours;

static int mode_is(const char* name) { return getenv("LAGGARD") != NULL && strcmp(getenv("LAGGARD"), name) == 0; }

/* "slow-kernels": making a kernel takes long, and one that is enqueued behind a user event that is already set fails.
 */
static cl_kernel CL_API_CALL create_kernel(cl_program program, const char* name, cl_int* status) {
  if (mode_is("slow-kernels")) usleep(400 * 1000);
  return below.clCreateKernel(program, name, status);
}

static cl_int event_info(cl_event event, cl_event_info name) {
  cl_int value = 0;
  below.clGetEventInfo(event, name, sizeof value, &value, NULL);
  return value;
}

static cl_int CL_API_CALL enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                                         const size_t* items, const size_t* group, cl_uint count,
                                         const cl_event* events, cl_event* event) {
  if (mode_is("slow-kernels") && count > 0 && event_info(events[0], CL_EVENT_COMMAND_TYPE) == CL_COMMAND_USER &&
      event_info(events[0], CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE)
    return CL_INVALID_EVENT_WAIT_LIST;
  return below.clEnqueueNDRangeKernel(queue, kernel, axes, offset, items, group, count, events, event);
}

/* "idle-queue-breaks": the queue of a context in which nothing was filled cannot be finished. */
static cl_command_queue filled_on;

static cl_int CL_API_CALL fill(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                               size_t offset, size_t size, cl_uint count, const cl_event* events, cl_event* event) {
  filled_on = queue;
  return below.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, count, events, event);
}

static cl_int CL_API_CALL finish(cl_command_queue queue) {
  if (mode_is("idle-queue-breaks") && filled_on != NULL && queue != filled_on) return CL_OUT_OF_RESOURCES;
  return below.clFinish(queue);
}

/* "binds-once": the main thread cannot go back to its first context once it has bound another. */
EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
  static EGLContext first;
  static int has_left;
  PFNEGLMAKECURRENTPROC real;
  *(void**)&real = dlsym(RTLD_NEXT, "eglMakeCurrent");
  if (mode_is("binds-once") && gettid() == getpid() && context != EGL_NO_CONTEXT) {
    if (first == EGL_NO_CONTEXT) first = context;
    if (has_left && context == first) return EGL_FALSE;
    has_left = context != first;
  }
  return real(display, draw, read, context);
}

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* size_ret) {
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  if (size >= sizeof(cl_layer_api_version)) *(cl_layer_api_version*)value = CL_LAYER_API_VERSION_100;
  if (size_ret != NULL) *size_ret = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entries_ret,
                               const cl_icd_dispatch** layer) {
  *entries_ret = sizeof ours / sizeof(void*);
  if (entries < *entries_ret) return CL_INVALID_VALUE;
  ours = below = *target;
  ours.clCreateKernel = create_kernel;
  ours.clEnqueueNDRangeKernel = enqueue_kernel;
  ours.clEnqueueFillBuffer = fill;
  ours.clFinish = finish;
  *layer = &ours;
  return CL_SUCCESS;
}
