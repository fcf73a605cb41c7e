#include "base/symbols.hpp"

#ifdef CLGL_HAS_LIBBACKTRACE
#include <backtrace.h>
#endif

namespace clgl {

#ifdef CLGL_HAS_LIBBACKTRACE
namespace {

void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

}  // namespace

Symbols::Symbols() : state_(backtrace_create_state(nullptr, 1, ignore_error, nullptr)) {}

SourceLine Symbols::at(std::uintptr_t address) const {
  const auto take_symbol = [](void* data, std::uintptr_t, const char* name, std::uintptr_t, std::uintptr_t) {
    if (name != nullptr) static_cast<SourceLine*>(data)->function = name;
  };
  const auto take_line = [](void* data, std::uintptr_t, const char* file, int line, const char* function) {
    if (file != nullptr && function != nullptr) *static_cast<SourceLine*>(data) = {function, file, line};
    return 1;  // the innermost of inlined functions
  };
  SourceLine source;
  if (state_ == nullptr) return source;
  backtrace_syminfo(state_, address, take_symbol, ignore_error, &source);
  backtrace_pcinfo(state_, address, take_line, ignore_error, &source);
  return source;
}

std::vector<SourceLine> Symbols::all_at(std::uintptr_t address) const {
  const auto add_line = [](void* data, std::uintptr_t, const char* file, int line, const char* function) {
    if (file != nullptr && function != nullptr)
      static_cast<std::vector<SourceLine>*>(data)->push_back({function, file, line});
    return 0;
  };
  std::vector<SourceLine> lines;
  if (state_ != nullptr) backtrace_pcinfo(state_, address, add_line, ignore_error, &lines);
  if (lines.empty()) lines.push_back(at(address));
  return lines;
}
#else
std::vector<SourceLine> Symbols::all_at(std::uintptr_t address) const { return {at(address)}; }

Symbols::Symbols() = default;

SourceLine Symbols::at(std::uintptr_t /*address*/) const {
  static_cast<void>(state_);
  return {};
}
#endif

}  // namespace clgl
