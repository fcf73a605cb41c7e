#include "worker/backtrace_posix.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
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

void print_frame(void* frame, bool is_innermost) {
  Dl_info place{};
  const char* library = dladdr(frame, &place) != 0 ? file_name_of(place.dli_fname) : "?";
  // A return address is already in the next line.
  SourceLine source =
      symbols ? symbols->at(reinterpret_cast<std::uintptr_t>(frame) - (is_innermost ? 0 : 1)) : SourceLine();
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

}  // namespace

void prepare_backtraces() {
  void* frame = nullptr;
  backtrace(&frame, 1);
  symbols.emplace();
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
