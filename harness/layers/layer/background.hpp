#pragma once

#include <future>

namespace clgl::reference {

// Starts the task at once, on a thread that no other task is using: it may wait for any of them.
void in_background(std::packaged_task<void()> task);

template <class Task>
void in_background(Task task) {
  in_background(std::packaged_task<void()>(std::move(task)));
}

}  // namespace clgl::reference
