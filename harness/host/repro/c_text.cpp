#include "repro/c_text.hpp"

#include <fmt/format.h>

#include <cctype>

#include "base/text.hpp"

namespace clgl::repro {
namespace {

constexpr std::size_t line_width = 120;

bool is_in_a_word(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

// Where the token that begins at `start` ends. Comments, literals and words are one token each.
std::size_t end_of_token(std::string_view code, std::size_t start) {
  std::size_t end = start + 1;
  if (code.substr(start, 2) == "/*") return std::min(code.find("*/", start + 2), code.size() - 2) + 2;
  if (code[start] == '"' || code[start] == '\'') {
    while (end < code.size() && code[end] != code[start]) end += code[end] == '\\' ? 2 : 1;
    return std::min(end + 1, code.size());
  }
  while (is_in_a_word(code[start]) && end < code.size() && is_in_a_word(code[end])) ++end;
  return end;
}

// The best place to break a line that has `room` characters: after a comma that is in few brackets, but not early.
std::size_t break_in(std::string_view code, std::size_t room) {
  std::size_t best = std::string_view::npos;
  int best_depth = 0;
  int depth = 0;
  for (std::size_t at = 0; at < code.size() && (at < room || best == std::string_view::npos);
       at = end_of_token(code, at)) {
    depth += code[at] == '(' || code[at] == '{' ? 1 : code[at] == ')' || code[at] == '}' ? -1 : 0;
    const bool follows_a_separator =
        at > 1 && code[at] == ' ' && (code[at - 1] == ',' || code.substr(at - 2, 2) == "||");
    if (!follows_a_separator || (best != std::string_view::npos && best > room / 2 && depth > best_depth)) continue;
    best = at;
    best_depth = depth;
  }
  return best;
}

}  // namespace

std::set<std::string> identifiers_in(std::string_view code) {
  std::set<std::string> found;
  for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
    end = end_of_token(code, at);
    if (is_in_a_word(code[at])) found.emplace(code.substr(at, end - at));
  }
  return found;
}

std::string laid_out(std::string_view statement) {
  std::string lines;
  std::string_view indent = "  ";
  while (indent.size() + statement.size() > line_width) {
    const std::size_t cut = break_in(statement, line_width - indent.size());
    if (cut == std::string_view::npos) break;
    lines += fmt::format("{}{}\n", indent, statement.substr(0, cut));
    statement.remove_prefix(cut + 1);
    indent = "      ";
  }
  return fmt::format("{}{}{}\n", lines, indent, statement);
}

std::string comment_safe(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    const std::string pair{safe.empty() ? ' ' : safe.back(), character};
    if (pair == "*/" || pair == "/*" || pair == "??") safe += ' ';
    safe += std::isspace(byte) != 0    ? " "
            : byte < ' ' || byte > '~' ? fmt::format("\\x{:02x}", byte)
                                       : std::string{character};
  }
  return safe;
}

std::string comment_entry(std::string_view label, std::string_view text) {
  const std::size_t margin = label.empty() ? 2 : 12;
  std::string lines;
  std::string line = fmt::format("{:<{}}", fmt::format(" * {}", trimmed(label)).substr(0, margin), margin);
  for (const auto& word : nonempty_parts(comment_safe(text), " ")) {
    if (line.size() > margin && line.size() + word.size() >= line_width) {
      lines += line + '\n';
      line = fmt::format("{:<{}}", " *", margin);
    }
    line += ' ' + word;
  }
  return lines + line + '\n';
}

}  // namespace clgl::repro
