/* Trouble for the runner's own tests that no planted fault gives.
   As an ICD it dies while it is being listed. As a layer it does what TROUBLE says. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "layer_entry_points.h"

static int trouble_is(const char* name) { return getenv("TROUBLE") != NULL && strcmp(getenv("TROUBLE"), name) == 0; }

/* The file TROUBLE_MARK is how one process tells the next. */
static int is_marked(const char* mode) {
  FILE* mark = fopen(getenv("TROUBLE_MARK"), mode);
  return mark != NULL && fclose(mark) == 0;
}

static int fills;

/* For LD_PRELOAD: the mark is a file that appears once the tests are about to run. */
__attribute__((constructor)) static void as_the_process_starts(void) {
  if (trouble_is("dies-at-start") && is_marked("r")) abort();
}

__attribute__((destructor)) static void as_the_process_ends(void) {
  if (trouble_is("dies-at-exit") && fills > 0) abort();
}

static cl_int CL_API_CALL fill(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                               size_t offset, size_t size, cl_uint count, const cl_event* events, cl_event* event) {
  ++fills;
  if (trouble_is("fails-in-each-third-fill") && fills % 3 == 0) return CL_OUT_OF_RESOURCES;
  if (trouble_is("fails-in-two-ways")) return fills == 3 ? CL_OUT_OF_HOST_MEMORY : CL_OUT_OF_RESOURCES;
  while (trouble_is("hangs-in-each-fill")) pause();
  if (trouble_is("fails-once") && !is_marked("r") && is_marked("w")) return CL_OUT_OF_RESOURCES;
  if (trouble_is("dies-in-a-hang")) {
    for (is_marked("w"); is_marked("r");) continue;
  }
  return below.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, count, events, event);
}

static cl_context CL_API_CALL create_context(const cl_context_properties* properties, cl_uint count,
                                             const cl_device_id* devices,
                                             void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*),
                                             void* data, cl_int* status) {
  while (trouble_is("hangs-in-each-context") && is_marked("w")) pause();
  const int names_gl = properties != NULL && properties[0] != 0 && properties[2] != 0;
  const int refuses = names_gl && ((trouble_is("pairs-with-another-gl") && getenv("CLGL_EGL_DEVICE") == NULL) ||
                                   (trouble_is("refuses-egl") && properties[4] == CL_EGL_DISPLAY_KHR));
  if (!refuses && !(trouble_is("dies-in-a-hang") && is_marked("r")))
    return below.clCreateContext(properties, count, devices, notify, data, status);
  if (status != NULL) *status = refuses ? CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR : CL_DEVICE_NOT_AVAILABLE;
  return NULL;
}

static cl_int CL_API_CALL describe_device(cl_device_id device, cl_device_info name, size_t room, void* value,
                                          size_t* size) {
  static const char odd_name[] = "GPU */ #error ?\?/\n#error \"quoted\" /* \\\n\x1b[2J\xff\xe2\x80\xae %s";
  if (name != CL_DEVICE_NAME || !trouble_is("has-an-odd-name"))
    return below.clGetDeviceInfo(device, name, room, value, size);
  if (value != NULL && room < sizeof odd_name) return CL_INVALID_VALUE;
  for (size_t i = 0; value != NULL && i < sizeof odd_name; ++i) ((char*)value)[i] = odd_name[i];
  if (size != NULL) *size = sizeof odd_name;
  return CL_SUCCESS;
}

static void replace_calls(cl_icd_dispatch* ours) {
  ours->clGetDeviceInfo = describe_device;
  ours->clEnqueueFillBuffer = fill;
  ours->clCreateContext = create_context;
}

void* CL_API_CALL clGetExtensionFunctionAddress(const char* name) {
  (void)name;
  abort();
}
