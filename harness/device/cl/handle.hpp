#pragma once

#include <cstdint>
#include <utility>

#include "cl/error.hpp"

namespace clgl::cl {

template <class Raw>
struct Counting {
  EntryPoint<cl_int(CL_API_CALL*)(Raw)> retain;
  EntryPoint<cl_int(CL_API_CALL*)(Raw)> release;
};

constexpr Counting<cl_context> counting(cl_context) { return {clRetainContext, clReleaseContext}; }
constexpr Counting<cl_command_queue> counting(cl_command_queue) {
  return {clRetainCommandQueue, clReleaseCommandQueue};
}
constexpr Counting<cl_mem> counting(cl_mem) { return {clRetainMemObject, clReleaseMemObject}; }
constexpr Counting<cl_program> counting(cl_program) { return {clRetainProgram, clReleaseProgram}; }
constexpr Counting<cl_kernel> counting(cl_kernel) { return {clRetainKernel, clReleaseKernel}; }
constexpr Counting<cl_event> counting(cl_event) { return {clRetainEvent, clReleaseEvent}; }
constexpr Counting<cl_sampler> counting(cl_sampler) { return {clRetainSampler, clReleaseSampler}; }
constexpr Counting<cl_device_id> counting(cl_device_id) { return {clRetainDevice, clReleaseDevice}; }

// One reference to an OpenCL object. There is no constructor from a raw handle: the caller must say whose it is.
template <class Raw>
class Handle {
 public:
  Handle() = default;
  Handle(const Handle& other) : Handle(borrow(other.raw_)) {}
  Handle(Handle&& other) noexcept : raw_(other.give_up()) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() {
    if (raw_ == nullptr) return;
    // A temporary can end between a call and the check that names it.
    const char* being_checked = last_call();
    counting(raw_).release(raw_);
    set_last_call(being_checked);
  }

  // Takes over the caller's reference.
  static Handle adopt(Raw raw) {
    Handle handle;
    handle.raw_ = raw;
    return handle;
  }

  // Adds a reference, and leaves the caller's alone.
  static Handle borrow(Raw raw) {
    if (raw != nullptr) check(counting(raw).retain(raw));
    return adopt(raw);
  }

  // For handles that cross between libraries as integers. The integer is the handle's value, never its address.
  static Handle adopt_integer(std::intptr_t value) { return adopt(reinterpret_cast<Raw>(value)); }
  static Handle borrow_integer(std::intptr_t value) { return borrow(reinterpret_cast<Raw>(value)); }
  std::intptr_t as_integer() const { return reinterpret_cast<std::intptr_t>(raw_); }

  // Hands the reference to the caller.
  [[nodiscard]] Raw give_up() { return std::exchange(raw_, nullptr); }

  Raw get() const { return raw_; }
  operator Raw() const { return raw_; }

  // As a list of one.
  const Raw* address() const { return &raw_; }

  // For an output parameter, such as a command's event.
  Raw* receive() {
    *this = Handle();
    return &raw_;
  }

 private:
  Raw raw_ = nullptr;
};

using Context = Handle<cl_context>;
using Queue = Handle<cl_command_queue>;
using Memory = Handle<cl_mem>;
using Program = Handle<cl_program>;
using Kernel = Handle<cl_kernel>;
using Event = Handle<cl_event>;
using Sampler = Handle<cl_sampler>;

// Adopts what a creating call returned, or throws: `created(clCreateBuffer(..., errcode()))`.
template <class Raw>
Handle<Raw> created(Raw raw) {
  check(last_errcode());
  if (raw == nullptr) throw std::runtime_error(std::string(last_call()) + " gave CL_SUCCESS and a null handle");
  return Handle<Raw>::adopt(raw);
}

}  // namespace clgl::cl
