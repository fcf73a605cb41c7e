/* A layer that meddles with the process that loads it, as TROUBLE says, in clEnqueueFillBuffer. */

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "layer_entry_points.h"

enum { descriptors = 1024, flood_megabytes = 1024, crashing_threads = 4 };

static int trouble_is(const char* name) { return strcmp(getenv("TROUBLE"), name) == 0; }

/* The worker's pipes are sockets, and that of the events is the last. */
static int event_pipe(void) {
  struct stat file;
  int descriptor = descriptors;
  while (descriptor > 0 && (fstat(descriptor, &file) != 0 || !S_ISSOCK(file.st_mode))) --descriptor;
  return descriptor;
}

static void say(int descriptor, const char* text) {
  if (write(descriptor, text, strlen(text)) < 0) abort();
}

static void flood(int descriptor) {
  static char megabyte[(1 << 20) + 1];
  for (size_t i = 0; i + 1 < sizeof megabyte; ++i) megabyte[i] = 'x';
  for (int i = 0; i < flood_megabytes; ++i) say(descriptor, megabyte);
}

static void* end_the_process(void* unused) {
  if (trouble_is("exits-on-its-own-thread")) exit(0);
  raise(SIGSEGV); /* Only once, so that a compiler's handler that swallows it fails the test. */
  return unused;
}

static pthread_barrier_t all_ready;

static void* crash_with_the_others(void* unused) {
  pthread_barrier_wait(&all_ready);
  return end_the_process(unused);
}

static void crash_on_several_threads(void) {
  pthread_t thread;
  pthread_barrier_init(&all_ready, NULL, crashing_threads);
  for (int i = 0; i < crashing_threads; ++i) {
    if (pthread_create(&thread, NULL, crash_with_the_others, NULL) != 0) abort();
  }
  pthread_join(thread, NULL);
}

static void (*volatile missing_entry_point)(void);

/* As the stack protector does, once the return address is overwritten. */
__attribute__((noinline)) static void abort_on_a_smashed_stack(void) {
  ((volatile size_t*)__builtin_frame_address(0))[1] = 0x4141414141414141;
  abort();
}

static void meddle(void) {
  char byte = 0;
  pthread_t thread;
  if (trouble_is("writes-to-3")) say(3, "abc");
  if (trouble_is("floods-3")) flood(3);
  if (trouble_is("reads-its-input") && read(STDIN_FILENO, &byte, 1) != 0) abort();
  if (trouble_is("writes-to-the-pipe")) say(event_pipe(), getenv("TROUBLE_TEXT"));
  if (trouble_is("floods-the-pipe")) flood(event_pipe());
  if (trouble_is("closes-all")) {
    for (int descriptor = 0; descriptor < descriptors; ++descriptor) close(descriptor);
  }
  if (trouble_is("stops")) raise(SIGSTOP);
  if (trouble_is("calls-null")) missing_entry_point();
  if (trouble_is("smashes-its-stack")) abort_on_a_smashed_stack();
  if (trouble_is("crashes-on-several-threads")) crash_on_several_threads();
  if (trouble_is("crashes-on-its-own-thread") || trouble_is("exits-on-its-own-thread")) {
    if (pthread_create(&thread, NULL, end_the_process, NULL) == 0) pthread_join(thread, NULL);
  }
}

/* It always fails, so that there is a failure to lose. */
static cl_int CL_API_CALL fill(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                               size_t offset, size_t size, cl_uint count, const cl_event* events, cl_event* event) {
  (void)queue, (void)buffer, (void)pattern, (void)pattern_size, (void)offset, (void)size, (void)count, (void)events,
      (void)event;
  meddle();
  return CL_OUT_OF_RESOURCES;
}

static void replace_calls(cl_icd_dispatch* ours) { ours->clEnqueueFillBuffer = fill; }
