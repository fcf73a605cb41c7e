#pragma once

#include <exception>

namespace clgl::runner {

// From now on Ctrl-C, a hang-up or a request to terminate only set a flag, so that workers can be ended and results
// written.
void catch_interrupts();
bool was_interrupted();

// Thrown by whatever was waiting for a worker.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace clgl::runner
