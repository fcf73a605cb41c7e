#pragma once

#include <stdexcept>
#include <string>

namespace clgl {

// A test's failure that release 1 put in other words. Users' quirk tables still match on those.
class RewordedError : public std::runtime_error {
 public:
  RewordedError(const std::string& message, const std::string& released)
      : std::runtime_error(message), released_(released) {}
  const char* released_message() const { return released_.what(); }

 private:
  std::runtime_error released_;
};

}  // namespace clgl
