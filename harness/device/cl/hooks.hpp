#pragma once

#include <CL/cl_icd.h>

namespace clgl::cl {

// Where a test harness can step in. Set them before the first OpenCL call. An application leaves them null.
struct Hooks {
  // The table to call, given the loader's.
  cl_icd_dispatch (*table)(const cl_icd_dispatch& loader) = nullptr;
  // Around each call, on its thread. A callback can run inside another call, which `began` returns and `ended` gets.
  const char* (*began)(const char* name) = nullptr;
  void (*ended)(const char* outer) = nullptr;
  // When check() demands that this thread's last call succeeded.
  void (*checked)() = nullptr;
};
extern constinit Hooks hooks;

// The call that this thread made last, so that an error can name it.
const char* last_call();
void set_last_call(const char* name);

class CallInProgress {
 public:
  explicit CallInProgress(const char* name);
  CallInProgress(const CallInProgress&) = delete;
  CallInProgress& operator=(const CallInProgress&) = delete;
  ~CallInProgress();

 private:
  const char* name_;
  const char* outer_;
};

}  // namespace clgl::cl
