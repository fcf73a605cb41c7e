// OpenCL's side of the layer. Each call goes on to the driver as it is, after its checks and before it is recorded.
#pragma once

#include "watch/state.hpp"

namespace clgl::watch {

void watch_contexts(Table& table);
void watch_objects(Table& table);
void watch_handovers(Table& table);
void watch_commands(Table& table);
void watch_kernels(Table& table);
void watch_waits(Table& table);

// Records a queue that was made by an extension's function, which the layer does not see. Call it without the lock.
void meet_queue(cl_command_queue queue);

// The status that a function gives through its last parameter, also where the program does not ask for it.
class Status {
 public:
  explicit Status(cl_int* programs) : where_(programs ? programs : &own_) {}
  Status(const Status&) = delete;
  Status& operator=(const Status&) = delete;

  cl_int* where() const { return where_; }
  cl_int code() const { return *where_; }

 private:
  cl_int own_ = CL_SUCCESS;
  cl_int* where_;
};

}  // namespace clgl::watch
