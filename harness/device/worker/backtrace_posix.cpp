#include "worker/backtrace_posix.hpp"

#include <dlfcn.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <bit>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <optional>

#include "base/symbols.hpp"
#include "worker/pipes.hpp"

namespace clgl::worker {
namespace {

std::optional<Symbols> symbols;

// A result holds no path of this machine.
const char* file_name_of(const char* path) {
  const char* slash = std::strrchr(path, '/');
  return slash != nullptr ? slash + 1 : path;
}

void print_frame(void* frame, bool was_interrupted) {
  Dl_info place{};
  const char* library = dladdr(frame, &place) != 0 ? file_name_of(place.dli_fname) : "?";
  // A return address is already in the next line.
  SourceLine source =
      symbols ? symbols->at(reinterpret_cast<std::uintptr_t>(frame) - (was_interrupted ? 0 : 1)) : SourceLine();
  if (source.function == nullptr) source.function = place.dli_sname;

  std::array<char, 128> line{};
  if (source.file != nullptr)
    std::snprintf(line.data(), line.size(), " at %.100s:%d", file_name_of(source.file), source.line);
  std::array<char, 900> text{};
  std::snprintf(text.data(), text.size(), "  %.100s+%#tx %.600s%s\n", library,
                static_cast<char*>(frame) - static_cast<char*>(place.dli_fbase),
                source.function != nullptr ? source.function : "", line.data());
  write_all(STDERR_FILENO, text.data());
}

struct Walk {
  const void* after = nullptr;
  bool has_begun = false;
  int frames_left = 40;
};

// Each frame is printed as it is found, since the search for the next can crash on a smashed stack.
_Unwind_Reason_Code visit_frame(_Unwind_Context* context, void* data) {
  auto& walk = *static_cast<Walk*>(data);
  int was_interrupted = 0;
  auto* const frame = std::bit_cast<void*>(_Unwind_GetIPInfo(context, &was_interrupted));
  if (frame == nullptr) return _URC_END_OF_STACK;
  if (!walk.has_begun) {
    walk.has_begun = frame == walk.after;
    return _URC_NO_REASON;
  }
  print_frame(frame, was_interrupted != 0);
  return --walk.frames_left > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void print_frames(const void* after) {
  Walk walk{after};
  _Unwind_Backtrace(visit_frame, &walk);
}

}  // namespace

void prepare_backtraces() { symbols.emplace(); }

void print_backtrace(const void* after, [[maybe_unused]] void* signal_context) {
  write_all(STDERR_FILENO, "backtrace:\n");
#if defined(__linux__) && defined(__x86_64__)
  auto* const context = static_cast<ucontext_t*>(signal_context);
  if (context != nullptr && context->uc_mcontext.gregs[REG_RIP] == 0) {
    // The unwinder cannot leave address 0, so it is shown the registers as they were in the call.
    write_all(STDERR_FILENO, "  a null function pointer\n");
    const mcontext_t at_fault = context->uc_mcontext;
    auto& registers = context->uc_mcontext.gregs;
    registers[REG_RIP] = *std::bit_cast<const greg_t*>(registers[REG_RSP]) - 1;
    registers[REG_RSP] += sizeof(greg_t);
    print_frames(after);
    context->uc_mcontext = at_fault;
    return;
  }
#endif
  print_frames(after);
}

}  // namespace clgl::worker
