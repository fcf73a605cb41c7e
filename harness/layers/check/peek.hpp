// Reading through a pointer that may be wild.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace clgl::checks {

bool peek_bytes(std::intptr_t address, void* bytes, std::size_t count);

template <class Value>
std::optional<Value> peek(std::intptr_t address) {
  Value value;
  return peek_bytes(address, &value, sizeof value) ? std::optional(value) : std::nullopt;
}

}  // namespace clgl::checks
