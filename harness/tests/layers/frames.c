/* A correct program that times its frames, for measure_check_cost.py. A frame is an acquire, a kernel, a release, some
 * draws and both waits. Usage: frames DRAWS. It prints the median in microseconds. */
#define GL_GLEXT_PROTOTYPES
#include <CL/cl_gl.h>
#include <GL/gl.h>
#include <GL/glx.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 256, WARM_UP_FRAMES = 100, FRAMES = 301 };

static void require(int condition, const char* what) {
  if (condition) return;
  fprintf(stderr, "frames: %s failed\n", what);
  exit(1);
}

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int by_value(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static void open_gl(void) {
  Display* display = XOpenDisplay(NULL);
  require(display != NULL, "XOpenDisplay");
  int count = 0;
  GLXFBConfig* configs =
      glXChooseFBConfig(display, DefaultScreen(display), (int[]){GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None}, &count);
  require(count > 0, "glXChooseFBConfig");
  const GLXPbuffer surface =
      glXCreatePbuffer(display, configs[0], (int[]){GLX_PBUFFER_WIDTH, 16, GLX_PBUFFER_HEIGHT, 16, None});
  GLXContext context = glXCreateNewContext(display, configs[0], GLX_RGBA_TYPE, NULL, True);
  require(glXMakeContextCurrent(display, surface, surface, context), "glXMakeContextCurrent");
}

static cl_command_queue open_cl(cl_context* context) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  require(clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS, "clGetPlatformIDs");
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS, "clGetDeviceIDs");
  const cl_context_properties list[] = {CL_CONTEXT_PLATFORM,
                                        (cl_context_properties)platform,
                                        CL_GL_CONTEXT_KHR,
                                        (cl_context_properties)glXGetCurrentContext(),
                                        CL_GLX_DISPLAY_KHR,
                                        (cl_context_properties)glXGetCurrentDisplay(),
                                        0};
  *context = clCreateContext(list, 1, &device, NULL, NULL, NULL);
  require(*context != NULL, "clCreateContext");
  return clCreateCommandQueue(*context, device, 0, NULL);
}

static cl_mem share_texture(cl_context context) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, SIDE, SIDE);
  glEnable(GL_TEXTURE_2D);
  glFinish();
  cl_mem image = clCreateFromGLTexture(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture, NULL);
  require(image != NULL, "clCreateFromGLTexture");
  return image;
}

int main(int count, char** arguments) {
  const int draws = count == 2 ? atoi(arguments[1]) : 0;
  require(draws > 0, "reading the number of draws");
  open_gl();
  cl_context context = NULL;
  cl_command_queue queue = open_cl(&context);
  cl_mem image = share_texture(context);
  const char* source =
      "kernel void paint(write_only image2d_t to) { write_imagef(to, (int2)(get_global_id(0), get_global_id(1)), 1); }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  require(clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_SUCCESS, "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, "paint", NULL);
  static const float point[2] = {0, 0};
  glVertexPointer(2, GL_FLOAT, 0, point);
  glEnableClientState(GL_VERTEX_ARRAY);

  static double times[FRAMES];
  for (int frame = -WARM_UP_FRAMES; frame < FRAMES; ++frame) {
    const double start = microseconds();
    cl_int failed = clEnqueueAcquireGLObjects(queue, 1, &image, 0, NULL, NULL);
    failed |= clSetKernelArg(kernel, 0, sizeof image, &image);
    failed |= clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){SIDE, SIDE}, NULL, 0, NULL, NULL);
    failed |= clEnqueueReleaseGLObjects(queue, 1, &image, 0, NULL, NULL);
    require((failed | clFinish(queue)) == CL_SUCCESS, "a frame");
    for (int draw = 0; draw < draws; ++draw) glDrawArrays(GL_POINTS, 0, 1);
    glFinish();
    if (frame >= 0) times[frame] = microseconds() - start;
  }
  qsort(times, FRAMES, sizeof *times, by_value);
  printf("%.1f\n", times[FRAMES / 2]);
  return 0;
}
