#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/text.hpp"

namespace clgl {

// An enum that appears in files has a `names_of(E)` beside it, which lists its enumerators' names in order.
template <class E>
concept NamedEnum = requires(E value) {
  names_of(value);
};

template <NamedEnum E>
constexpr std::string_view name_of(E value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <NamedEnum E>
std::optional<E> from_name(std::string_view name) {
  const auto names = names_of(E{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lower_case(name) == names[i]) return static_cast<E>(i);
  }
  return std::nullopt;
}

}  // namespace clgl
