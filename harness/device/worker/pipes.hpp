#pragma once

#include <cstddef>
#include <span>
#include <string_view>

// A worker's ends of its two pipes to the runner.
namespace clgl::worker {

// Moves the pipes to descriptors that no driver expects and no child inherits, and leaves the null device in their
// places. Call it before anything else here.
void hide_pipes();

// Waits for bytes from the runner, and gives their count. Not through stdio, whose lock a waiting reader would hold
// against exit().
std::ptrdiff_t read_commands(std::span<char> into);

// Both are unbuffered and safe in a signal handler, and say whether all was written.
bool write_events(std::string_view text);
bool write_all(int descriptor, std::string_view text);

}  // namespace clgl::worker
