#include "worker/backtrace_posix.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "worker/pipes.hpp"

#ifdef CLGL_HAS_LIBBACKTRACE
#include <backtrace.h>
#endif

namespace clgl::worker {
namespace {

struct Source {
  const char* function = nullptr;
  const char* file = nullptr;
  int line = 0;
};

#ifdef CLGL_HAS_LIBBACKTRACE
backtrace_state* symbols = nullptr;

void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

// libbacktrace reads symbol tables and debugging information without the heap.
void look_up(std::uintptr_t address, Source& source) {
  const auto take_symbol = [](void* data, std::uintptr_t, const char* name, std::uintptr_t, std::uintptr_t) {
    if (name != nullptr) static_cast<Source*>(data)->function = name;
  };
  const auto take_line = [](void* data, std::uintptr_t, const char* file, int line, const char* function) {
    if (file != nullptr && function != nullptr) *static_cast<Source*>(data) = {function, file, line};
    return 1;  // the innermost of inlined functions
  };
  if (symbols == nullptr) return;
  backtrace_syminfo(symbols, address, take_symbol, ignore_error, &source);
  backtrace_pcinfo(symbols, address, take_line, ignore_error, &source);
}
#else
void look_up(std::uintptr_t /*address*/, Source& /*source*/) {}
#endif

// A result holds no path of this machine.
const char* file_name_of(const char* path) {
  const char* slash = std::strrchr(path, '/');
  return slash != nullptr ? slash + 1 : path;
}

void print_frame(void* frame, bool is_innermost) {
  Dl_info place{};
  const char* library = dladdr(frame, &place) != 0 ? file_name_of(place.dli_fname) : "?";
  Source source{place.dli_sname};
  // A return address is already in the next line.
  look_up(reinterpret_cast<std::uintptr_t>(frame) - (is_innermost ? 0 : 1), source);

  std::array<char, 128> line{};
  if (source.file != nullptr)
    std::snprintf(line.data(), line.size(), " at %.100s:%d", file_name_of(source.file), source.line);
  std::array<char, 900> text{};
  std::snprintf(text.data(), text.size(), "  %.100s+%#tx %.600s%s\n", library,
                static_cast<char*>(frame) - static_cast<char*>(place.dli_fbase),
                source.function != nullptr ? source.function : "", line.data());
  write_all(STDERR_FILENO, text.data());
}

}  // namespace

void prepare_backtraces() {
  void* frame = nullptr;
  backtrace(&frame, 1);
#ifdef CLGL_HAS_LIBBACKTRACE
  symbols = backtrace_create_state(nullptr, 1, ignore_error, nullptr);
#endif
}

void print_backtrace(const void* after) {
  std::array<void*, 44> frames{};
  auto* const end = frames.data() + backtrace(frames.data(), frames.size());
  auto* const ours = std::find(frames.data(), end, after);
  auto* const first = ours != end ? ours + 1 : frames.data();
  write_all(STDERR_FILENO, "backtrace:\n");
  for (auto* frame = first; frame != end; ++frame) print_frame(*frame, frame == first);
}

}  // namespace clgl::worker
