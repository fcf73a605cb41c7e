#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// How a worker that is about to die names the OpenCL call in progress and prints a backtrace. One file for each
// operating system implements it.
namespace clgl::worker {

// Call it again before each test: a driver's compiler puts in handlers of its own, which can swallow a signal.
void catch_crashes();

// For a driver that calls exit().
void report_this_thread();

// From the watchdog: reports the thread that is in an OpenCL call, or else the main one.
void report_stuck_thread();

// Ends this process and any that a driver started, with no clean-up.
[[noreturn]] void die_now();

// Waits for bytes from the runner, and gives their count. Not through stdio, whose lock a waiting reader would hold
// against exit().
std::ptrdiff_t read_commands(std::span<char> into);

// Unbuffered, and safe in a signal handler.
void write_all(int descriptor, std::string_view text);

// What the files of the operating systems have in common. Both are safe in a signal handler.
void tell_dying_call();
std::uintptr_t stuck_thread();

}  // namespace clgl::worker
