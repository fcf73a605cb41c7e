#include "benchmarks/support/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace clgl::benchmarks {

Bytes sample_data(std::size_t size, Seed seed) {
  constexpr std::size_t prime = 65521;
  return repeated(noise(std::min(size, prime), seed), size);
}

void require_equal(std::span<const std::byte> actual, std::span<const std::byte> expected, std::string_view what) {
  if (actual.size() == expected.size() && std::memcmp(actual.data(), expected.data(), actual.size()) == 0) return;
  const auto wrong = std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end()).first;
  throw std::runtime_error(fmt::format("wrong data in {}\nfrom byte {} on", what, wrong - actual.begin()));
}

}  // namespace clgl::benchmarks
