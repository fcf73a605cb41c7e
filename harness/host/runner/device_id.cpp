#include "runner/device_id.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace clgl::runner {
namespace {

constexpr std::size_t longest_id = 60;

// Brackets hold trademarks and versions, and a clock rate follows an at sign.
std::vector<std::string> steady_words(std::string_view name) {
  std::string kept;
  int depth = 0;
  for (const char c : name.substr(0, name.find('@'))) {
    if (c == '(') ++depth;
    kept += depth == 0 ? c : ' ';
    if (c == ')' && depth > 0) --depth;
  }
  return nonempty_parts(slug(kept), "-");
}

std::string driver_word(const Device& device) {
  if (device.platform == "Portable Computing Language") return "pocl";
  const auto words = steady_words(device.platform);
  return words.empty() || words.front().starts_with(reference_id) ? "opencl" : words.front();
}

}  // namespace

std::string make_device_id(const Device& device, const std::set<std::string>& taken) {
  const std::string driver = driver_word(device);
  auto words = steady_words(device.name);
  std::erase(words, driver);
  if (words.empty()) words = {"device"};
  const std::string plain = slug(fmt::format("{}-{}", driver, fmt::join(words, "-")).substr(0, longest_id));
  std::string id = plain;
  for (int copy = 2; taken.contains(id); ++copy) id = fmt::format("{}-{}", plain, copy);
  return id;
}

}  // namespace clgl::runner
