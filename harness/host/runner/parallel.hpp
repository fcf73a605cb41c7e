#pragma once

#include <cstddef>
#include <functional>

namespace clgl::runner {

// Calls `task` with 0 to count - 1, in order, on up to `threads` threads. After an exception no more are started,
// and the first one is thrown again here. Each task may run one worker at a time, so there are fewer threads where the
// limit on open files is low.
void in_parallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& task);

}  // namespace clgl::runner
