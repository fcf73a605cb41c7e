#include "quirks/spelling.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"

namespace clgl {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (c == b[i - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

std::string mistyped_word(std::string_view kind, std::string_view word, const KnownWords& known) {
  const std::string typed = lower_case(word.substr(0, 60));
  const auto nearest = std::min_element(known.begin(), known.end(), [&](std::string_view a, std::string_view b) {
    return edit_distance(typed, a) < edit_distance(typed, b);
  });
  return fmt::format("unknown {} \"{}\"; did you mean \"{}\"?", kind, word.substr(0, 60), *nearest);
}

std::string unknown_word(std::string_view kind, std::string_view word, const KnownWords& known) {
  return fmt::format("{} (one of: {})", mistyped_word(kind, word, known), fmt::join(known, ", "));
}

}  // namespace clgl
