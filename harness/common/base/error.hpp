#pragma once

#include <stdexcept>

namespace clgl {

enum class ExitStatus { as_expected = 0, unexpected = 1, bad_usage = 2, nothing_ran = 3, interrupted = 130 };

// Wrong usage, or a file that cannot be read or written. The message is complete: the user sees it and nothing else.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace clgl
