#pragma once

#include <cstdint>

// How a worker that is about to die names the OpenCL call in progress and prints a backtrace. One file for each
// operating system implements it.
namespace clgl::worker {

// Call it again before each test and when a driver's compiler has started. LLVM puts in handlers of its own, which can
// swallow a signal, and which leave none for a second thread.
void catch_crashes();

// For a driver that calls exit().
void report_this_thread();

// From the watchdog: reports the thread that is in an OpenCL call, or else the main one.
void report_stuck_thread();

// Ends this process and any that a driver started, with no clean-up.
[[noreturn]] void die_now();

// What the files of the operating systems have in common. All are safe in a signal handler.
void tell_dying_call();
std::uintptr_t stuck_thread();

// Threads that race often crash together, and none may end the process during another's report. A thread that crashed
// keeps its turn. False if this one has it already, so that its own report is what crashed.
bool wait_for_turn_to_report();
void end_turn_to_report();

}  // namespace clgl::worker
