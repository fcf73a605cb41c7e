#include "khronos/values.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "base/text.hpp"

namespace clgl::khronos {
namespace {

struct NamedValue {
  std::string_view name;
  std::int64_t value;
  std::string_view group;  // the words of the comment above it, with a space at each end

  bool is_of(std::string_view type) const {
    return name.starts_with("CL_") && group.find(fmt::format(" {} ", type)) != std::string_view::npos;
  }
};

constexpr NamedValue named_values[] = {
#include "khronos_values.inc"
};

// Of several names for one value, the oldest comes first.
template <class Predicate>
const NamedValue* first_with(std::int64_t value, Predicate fits) {
  const auto* found = std::find_if(std::begin(named_values), std::end(named_values),
                                   [&](const NamedValue& each) { return each.value == value && fits(each); });
  return found != std::end(named_values) ? found : nullptr;
}

std::string name_or_number(const NamedValue* named, std::int64_t value) {
  return named != nullptr ? std::string(named->name) : value > 9 ? fmt::format("{:#x}", value) : std::to_string(value);
}

template <class Predicate>
std::string names_of_bits(std::int64_t bits, Predicate fits) {
  if (const auto* whole = first_with(bits, fits); whole != nullptr || bits == 0) return name_or_number(whole, bits);
  std::vector<std::string> names;
  for (auto rest = static_cast<std::uint64_t>(bits); rest != 0; rest &= rest - 1) {
    const auto bit = static_cast<std::int64_t>(std::uint64_t{1} << std::countr_zero(rest));
    names.push_back(name_or_number(first_with(bit, fits), bit));
  }
  return fmt::to_string(fmt::join(names, " | "));
}

}  // namespace

std::string cl_value_name(std::int64_t value) {
  constexpr std::int64_t first_enumerator = 0x0900;
  const auto is_an_enumerator = [](const NamedValue& each) {
    return each.name.starts_with("CL_") && each.value >= first_enumerator && !each.is_of("bitfield");
  };
  return name_or_number(first_with(value, is_an_enumerator), value);
}

std::string cl_value_name(std::string_view type, std::int64_t value) {
  const auto is_of_the_type = [&](const NamedValue& each) { return each.is_of(type); };
  const auto* some = std::find_if(std::begin(named_values), std::end(named_values), is_of_the_type);
  if (some != std::end(named_values) && some->is_of("bitfield")) return names_of_bits(value, is_of_the_type);
  const auto* named = first_with(value, is_of_the_type);
  return named != nullptr ? std::string(named->name) : cl_value_name(value);
}

std::string gl_value_name(std::int64_t value) {
  // 0 and 1 have too many names to choose from.
  const auto is_an_enumerator = [](const NamedValue& each) {
    return each.name.starts_with("GL_") && each.value > 1 && !each.name.ends_with("_BIT");
  };
  return name_or_number(first_with(value, is_an_enumerator), value);
}

std::string gl_bit_names(std::string_view glob, std::int64_t bits) {
  return names_of_bits(bits, [&](const NamedValue& each) { return matches_glob(glob, each.name); });
}

}  // namespace clgl::khronos
