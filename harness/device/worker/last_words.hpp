#pragma once

#include <cstdint>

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

// What the files of the operating systems have in common. Both are safe in a signal handler.
void tell_dying_call();
std::uintptr_t stuck_thread();

}  // namespace clgl::worker
