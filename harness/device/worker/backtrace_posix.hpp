#pragma once

namespace clgl::worker {

// Does what a signal handler must not: loads a library and allocates.
void prepare_backtraces();

// To standard error, from the frame after that with the given return address. Names stay mangled, since undoing that
// needs the heap, which may be what is broken.
void print_backtrace(const void* after);

}  // namespace clgl::worker
