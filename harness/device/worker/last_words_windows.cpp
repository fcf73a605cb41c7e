#include <windows.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "worker/last_words.hpp"
#include "worker/pipes.hpp"

namespace clgl::worker {
namespace {

constexpr int error_descriptor = 2;

// Libraries go by file name alone, so that a result holds no path of this machine.
void print_frame(DWORD64 address) {
  std::array<char, 1024> path{'?'};
  void* base = nullptr;
  if (RtlPcToFileHeader(reinterpret_cast<void*>(address), &base) != nullptr)
    GetModuleFileNameA(static_cast<HMODULE>(base), path.data(), static_cast<DWORD>(path.size()));
  const char* slash = std::strrchr(path.data(), '\\');
  std::array<char, 256> line{};
  std::snprintf(line.data(), line.size(), "  %.200s+%#llx\n", slash != nullptr ? slash + 1 : path.data(),
                address - reinterpret_cast<DWORD64>(base));
  write_all(error_descriptor, line.data());
}

void print_backtrace(CONTEXT registers) {
  write_all(error_descriptor, "backtrace:\n");
  for (int frames = 0; frames < 40 && registers.Rip != 0; ++frames) {
    print_frame(registers.Rip);
    DWORD64 base = 0;
    if (auto* function = RtlLookupFunctionEntry(registers.Rip, &base, nullptr)) {
      void* handler_data = nullptr;
      DWORD64 frame = 0;
      RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, registers.Rip, function, &registers, &handler_data, &frame, nullptr);
      continue;
    }
    // A function that calls none has no entry, and its return address is on top of the stack.
    auto* top = reinterpret_cast<void*>(registers.Rsp);
    if (frames > 0 || !ReadProcessMemory(GetCurrentProcess(), top, &registers.Rip, sizeof registers.Rip, nullptr))
      return;
    registers.Rsp += sizeof registers.Rip;
  }
}

// Unlike exit(), this runs no library's clean-up, and unlike an unhandled exception it opens no dialogue.
[[noreturn]] void end_with(DWORD status) {
  TerminateProcess(GetCurrentProcess(), status);
  _exit(1);
}

LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
  if (wait_for_turn_to_report()) {
    tell_dying_call();
    print_backtrace(*exception->ContextRecord);
  }
  end_with(exception->ExceptionRecord->ExceptionCode);
}

// abort() and raise() are no exceptions, and would look like exit(3).
void on_signal(int signal) {
  std::signal(signal, on_signal);  // the C library has taken it out, and another thread may be next
  if (wait_for_turn_to_report()) report_this_thread();
  end_with(signal == SIGSEGV ? STATUS_ACCESS_VIOLATION : STATUS_FATAL_APP_EXIT);
}

}  // namespace

void catch_crashes() {
  ULONG handler_stack = 1 << 16;  // so that an overflow of the main stack is reported too
  SetThreadStackGuarantee(&handler_stack);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(on_exception);
  for (const int signal : {SIGSEGV, SIGABRT}) std::signal(signal, on_signal);
}

void report_this_thread() {
  tell_dying_call();
  CONTEXT registers{};
  RtlCaptureContext(&registers);
  print_backtrace(registers);
}

void report_stuck_thread() {
  tell_dying_call();
  HANDLE thread = OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, FALSE, static_cast<DWORD>(stuck_thread()));
  CONTEXT registers{};
  registers.ContextFlags = CONTEXT_FULL;
  SuspendThread(thread);
  if (GetThreadContext(thread, &registers)) print_backtrace(registers);
}

void die_now() { end_with(1); }

}  // namespace clgl::worker
