#include "cl/hooks.hpp"

namespace clgl::cl {
namespace {

thread_local const char* last_call_name = "OpenCL";

}  // namespace

constinit Hooks hooks;

const char* last_call() { return last_call_name; }

void set_last_call(const char* name) { last_call_name = name; }

CallInProgress::CallInProgress(const char* name)
    : name_(name), outer_(hooks.began != nullptr ? hooks.began(name) : nullptr) {}

CallInProgress::~CallInProgress() {
  if (hooks.ended != nullptr) hooks.ended(outer_);
  last_call_name = name_;
}

}  // namespace clgl::cl
