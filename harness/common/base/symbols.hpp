#pragma once

#include <cstdint>
#include <vector>

struct backtrace_state;

namespace clgl {

// Each part is null where the binary does not say. A C++ name is mangled.
struct SourceLine {
  const char* function = nullptr;
  const char* file = nullptr;
  int line = 0;
};

// The symbol tables and debugging information of this process. Without libbacktrace it knows nothing.
class Symbols {
 public:
  Symbols();

  // Does not use the heap, so a signal handler may call it.
  SourceLine at(std::uintptr_t address) const;
  // That, and then each function into which it was inlined.
  std::vector<SourceLine> all_at(std::uintptr_t address) const;

 private:
  backtrace_state* state_ = nullptr;
};

}  // namespace clgl
