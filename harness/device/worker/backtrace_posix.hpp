#pragma once

namespace clgl::worker {

// Does what a signal handler must not: it allocates.
void prepare_backtraces();

// To standard error, from the frame after that with the given return address. Names stay mangled, since undoing that
// needs the heap, which may be what is broken. `signal_context` is a signal handler's third argument, or null.
void print_backtrace(const void* after, void* signal_context);

}  // namespace clgl::worker
