#pragma once

#include "fixture/compute.hpp"

namespace clgl {

// Work that keeps a queue busy, for a test that releases objects meanwhile and so may not use a Gate.
// A right driver passes at any speed.
class SlowCl {
 public:
  // Finds out how much work this device needs.
  explicit SlowCl(Compute& compute);

  // Enqueues about a tenth of a second of it.
  void occupy(cl_command_queue queue) const;

 private:
  void enqueue(cl_command_queue queue, cl_uint steps) const;

  cl::Memory state_;
  cl::Kernel kernel_;
  cl_uint steps_ = 256;
};

}  // namespace clgl
