#include "bench/markdown.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace clgl {

std::string markdown_text(std::string_view text) {
  constexpr std::string_view markup = "\\`*_[]<>|&~$#";
  std::string escaped;
  for (const char c : on_one_line(text)) {
    if (markup.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string markdown_table(const std::vector<std::vector<std::string>>& rows) {
  std::string table;
  for (const auto& row : rows) {
    for (const auto& cell : row) table += fmt::format("| {} ", markdown_text(cell));
    table += "|\n";
    if (&row != rows.data()) continue;
    for (std::size_t column = 0; column < row.size(); ++column) table += column == 0 ? "| --- " : "| ---: ";
    table += "|\n";
  }
  return table;
}

}  // namespace clgl
