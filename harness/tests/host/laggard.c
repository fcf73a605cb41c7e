/* Trouble that undermines a test rather than failing it. LAGGARD says which. It is a layer, and for "binds-once" also
   a library to preload. */
#define _GNU_SOURCE
#include <EGL/egl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "layer_entry_points.h"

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

static void replace_calls(cl_icd_dispatch* ours) {
  ours->clCreateKernel = create_kernel;
  ours->clEnqueueNDRangeKernel = enqueue_kernel;
  ours->clEnqueueFillBuffer = fill;
  ours->clFinish = finish;
}
