#include "base/version.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace clgl {
namespace {

bool starts_with_digit(std::string_view text) { return !text.empty() && text[0] >= '0' && text[0] <= '9'; }

void skip_spaces(std::string_view& text) { text.remove_prefix(std::min(text.find_first_not_of(' '), text.size())); }

// The take_ functions remove what they recognise from the front of the text.
bool take_words(std::string_view& text, std::string_view words) {
  skip_spaces(text);
  if (!text.starts_with(words)) return false;
  text.remove_prefix(words.size());
  return true;
}

std::vector<std::uint64_t> take_dotted_number(std::string_view& text) {
  skip_spaces(text);
  std::vector<std::uint64_t> parts;
  while (starts_with_digit(text)) {
    auto part = std::numeric_limits<std::uint64_t>::max();  // stays so if the digits overflow
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), part).ptr - text.data());
    parts.push_back(part);
    if (!text.starts_with('.') || !starts_with_digit(text.substr(1))) break;
    text.remove_prefix(1);
  }
  return parts;
}

std::optional<ApiVersion> take_api_version(std::string_view& text) {
  constexpr std::uint64_t largest_part = 1023;  // what a cl_version can hold
  const auto parts = take_dotted_number(text);
  if (parts.size() < 2 || parts[0] > largest_part || parts[1] > largest_part) return std::nullopt;
  return ApiVersion{static_cast<int>(parts[0]), static_cast<int>(parts[1])};
}

std::optional<GlVersion> take_gl_version(std::string_view& text) {
  const bool es = take_words(text, "OpenGL ES-CM") || take_words(text, "OpenGL ES-CL") || take_words(text, "OpenGL ES");
  const auto api = take_api_version(text);
  if (!api) return std::nullopt;
  return GlVersion{*api, es};
}

// The first number with a dot in it that is not an API's version.
std::optional<DriverVersion> find_release_number(std::string_view text) {
  while (!text.empty()) {
    const bool names_an_api = take_words(text, "OpenCL") || take_words(text, "OpenGL ES");
    auto parts = take_dotted_number(text);
    if (parts.size() > 1 && !names_an_api) return DriverVersion{std::move(parts)};
    if (parts.empty() && !text.empty()) text.remove_prefix(1);
  }
  return std::nullopt;
}

}  // namespace

std::strong_ordering operator<=>(const DriverVersion& a, const DriverVersion& b) {
  const auto part = [](const DriverVersion& version, std::size_t i) {
    return i < version.parts.size() ? version.parts[i] : 0;
  };
  for (std::size_t i = 0; i < std::max(a.parts.size(), b.parts.size()); ++i) {
    if (part(a, i) != part(b, i)) return part(a, i) <=> part(b, i);
  }
  return std::strong_ordering::equal;
}

std::optional<ApiVersion> parse_cl_version(std::string_view text) {
  return take_words(text, "OpenCL ") ? take_api_version(text) : std::nullopt;
}

std::optional<ApiVersion> parse_cl_c_version(std::string_view text) {
  return take_words(text, "OpenCL C ") ? take_api_version(text) : std::nullopt;
}

std::optional<GlVersion> parse_gl_version(std::string_view text) { return take_gl_version(text); }

std::optional<DriverVersion> parse_driver_version(std::string_view text) {
  skip_spaces(text);
  if (starts_with_digit(text)) return DriverVersion{take_dotted_number(text)};
  return find_release_number(text);
}

std::optional<DriverVersion> parse_gl_driver_version(std::string_view text) {
  return take_gl_version(text) ? find_release_number(text) : std::nullopt;
}

ApiVersion usable_cl_version(std::string_view platform_version, std::string_view device_version) {
  constexpr ApiVersion oldest{1, 0};
  return std::min(parse_cl_version(platform_version).value_or(oldest),
                  parse_cl_version(device_version).value_or(oldest));
}

std::string to_string(ApiVersion version) {
  return std::to_string(version.major) + '.' + std::to_string(version.minor);
}

std::string to_string(const DriverVersion& version) {
  std::string text;
  for (const auto part : version.parts) text += (text.empty() ? "" : ".") + std::to_string(part);
  return text;
}

}  // namespace clgl
