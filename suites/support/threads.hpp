#pragma once

#include "fixture/traits.hpp"
#include "gl/thread.hpp"

namespace clgl {

// Starts `task(0)` to `task(count - 1)` at the same moment, a thread each, and throws what the first of them threw.
void on_threads(std::size_t count, const std::function<void(std::size_t)>& task);

// Which GL context a second thread has, next to the one that OpenCL shares with.
enum class ThreadGl { none, shared, unrelated };
Cases<ThreadGl> thread_arrangements();

gl::Thread side_thread(ThreadGl arrangement, const gl::Context& main_context, Winsys winsys);

}  // namespace clgl
