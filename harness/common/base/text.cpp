#include "base/text.hpp"

#include <fmt/chrono.h>

#include <algorithm>

namespace clgl {
namespace {

// ASCII only, whatever the locale.
char lower_char(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_alphanumeric(char c) { return (lower_char(c) >= 'a' && lower_char(c) <= 'z') || (c >= '0' && c <= '9'); }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower_char);
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  const auto first = text.find_first_not_of(blank);
  if (first == std::string_view::npos) return "";  // not a null view, which fmt would hand to memcpy
  return text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

bool contains_any_case(std::string_view text, std::string_view part) {
  return lower_case(text).find(lower_case(part)) != std::string::npos;
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const auto end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + separator.size();
  }
  return parts;
}

std::vector<std::string> nonempty_parts(std::string_view text, std::string_view separator) {
  auto parts = split(text, separator);
  std::erase(parts, "");
  return parts;
}

std::vector<std::vector<std::string>> tsv_rows(std::string_view text) {
  std::vector<std::vector<std::string>> rows;
  for (auto& line : split(cut_at(text, '\n').second, "\n")) {
    if (line.ends_with('\r')) line.pop_back();
    if (!trimmed(line).empty()) rows.push_back(split(line, "\t"));
  }
  return rows;
}

std::pair<std::string_view, std::string_view> cut_at(std::string_view text, char separator) {
  const auto at = text.find(separator);
  if (at == std::string_view::npos) return {text, {}};
  return {text.substr(0, at), text.substr(at + 1)};
}

bool matches_glob(std::string_view pattern, std::string_view text) {
  std::size_t p = 0;
  std::size_t t = 0;
  // Only the last star ever needs to take more, which keeps the time quadratic at worst.
  auto after_star = std::string_view::npos;
  std::size_t star_end = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      after_star = ++p;
      star_end = t;
    } else if (p < pattern.size() && (pattern[p] == '?' || lower_char(pattern[p]) == lower_char(text[t]))) {
      ++p;
      ++t;
    } else if (after_star != std::string_view::npos) {
      p = after_star;
      t = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

std::string slug(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (is_alphanumeric(c)) {
      result += lower_char(c);
    } else if (!result.empty() && result.back() != '-') {
      result += '-';
    }
  }
  if (result.ends_with('-')) result.pop_back();
  return result;
}

std::string printable(std::string_view text) {
  std::string result(text);
  const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7f; };
  std::replace_if(result.begin(), result.end(), is_control, ' ');
  return result;
}

std::string on_one_line(std::string_view text) {
  std::string line = printable(text);
  std::replace(line.begin(), line.end(), '\n', ' ');
  return line;
}

std::string count_of(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", count, plural);
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string time_now() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

std::string shell_word(std::string_view text) {
#ifdef _WIN32
  constexpr std::string_view plain_signs = "-_./=:+\\";
  constexpr char quote = '"';
  constexpr std::string_view escaped_quote = "\"\"";
#else
  constexpr std::string_view plain_signs = "-_./=:+";
  constexpr char quote = '\'';
  constexpr std::string_view escaped_quote = "'\\''";
#endif
  const auto is_plain = [&](char c) { return is_alphanumeric(c) || plain_signs.find(c) != std::string_view::npos; };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  std::string word(1, quote);
  for (const char& c : text) word += c == quote ? escaped_quote : std::string_view(&c, 1);
  return word + quote;
}

}  // namespace clgl
