#include "bench/names.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace clgl::bench {
namespace {

// From bytes:262144, or from 262144 alone.
std::optional<Quantity> quantity_in(std::string_view part) {
  const auto colon = part.rfind(':');
  const auto axis = colon == part.npos ? "" : part.substr(0, colon);
  const auto digits = colon == part.npos ? part : part.substr(colon + 1);
  const char* const end = digits.data() + digits.size();
  std::uint64_t value = 0;
  if (std::from_chars(digits.data(), end, value).ptr != end || value == 0) return std::nullopt;
  return Quantity{std::string(axis), value};
}

}  // namespace

Result result_named(const std::string& name) {
  const auto parts = split(name, "/");
  Result result{.name = name, .series = {.family = parts.front()}};
  Series& series = result.series;
  auto rest = std::span(parts).subspan(1);
  if (const auto size = rest.empty() ? std::nullopt : quantity_in(rest.back())) {
    result.size = *size;
    rest = rest.first(rest.size() - 1);
  }
  if (!rest.empty()) series.winsys = from_name<Winsys>(rest.back());
  if (series.winsys) rest = rest.first(rest.size() - 1);

  // Release 1 has two families in which more than the family comes before the variant.
  const std::size_t in_subject = std::min<std::size_t>(series.family == "Frame"  ? 2
                                                       : series.family == "Fill" ? 1
                                                                                 : 0,
                                                       rest.size());
  if (const auto parameter = in_subject == 1 ? quantity_in(rest.front()) : std::nullopt) {
    series.parameter = *parameter;
  } else {
    series.test_case = fmt::to_string(fmt::join(rest.first(in_subject), "/"));
  }
  series.variant = fmt::to_string(fmt::join(rest.subspan(in_subject), "/"));
  return result;
}

}  // namespace clgl::bench
