// The call that each thread is in. It is also kept where `clgl` can read it after a crash.
#pragma once

#include "findings/folder.hpp"
#include "layer/layer.hpp"

namespace clgl::watch {

// Null outside the watched calls.
const char* current_call();

// For the length of a call or, with null, of a callback into the program.
class CallInProgress {
 public:
  explicit CallInProgress(const char* call);
  CallInProgress(const CallInProgress&) = delete;
  CallInProgress& operator=(const CallInProgress&) = delete;
  ~CallInProgress();

 private:
  const char* outer_;
  findings::CallSlot* slot_;
};

// Wraps all that the table holds.
void mark_calls(reference::Table& table);

}  // namespace clgl::watch
