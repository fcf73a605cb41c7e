#include "support/slow_cl.hpp"

#include <chrono>

#include "notes/notes.hpp"

namespace clgl {
namespace {

constexpr std::string_view spinning_kernel = R"(
kernel void spin(global uint* state, uint steps) {
  if (get_global_id(0) != 0) return;
  uint value = *state;
  for (uint step = 0; step < steps; ++step) value = value * value + (value >> 7) + step;
  *state = value;
})";

}  // namespace

SlowCl::SlowCl(Compute& compute)
    : state_(compute.make_buffer(Bytes(sizeof(cl_uint)))),
      kernel_(cl::make_kernel(compute.program(spinning_kernel), "spin", state_)) {
  const notes::Unrecorded timing;
  const auto is_slow = [&] {
    const auto start = std::chrono::steady_clock::now();
    enqueue(compute.queue(), steps_);
    cl::check(clFinish(compute.queue()));
    return std::chrono::steady_clock::now() - start > std::chrono::milliseconds(20);
  };
  // One slow run may be due to compiling, or to a busy machine.
  constexpr cl_uint most_steps = 1 << 28;
  for (int slow_runs = 0; slow_runs < 3 && steps_ < most_steps;) {
    slow_runs = is_slow() ? slow_runs + 1 : 0;
    if (slow_runs == 0) steps_ *= 2;
  }
}

void SlowCl::occupy(cl_command_queue queue) const { enqueue(queue, 4 * steps_); }

void SlowCl::enqueue(cl_command_queue queue, cl_uint steps) const {
  cl::set_argument(kernel_, 1, steps);
  cl::launch(queue, kernel_, 1);
}

}  // namespace clgl
