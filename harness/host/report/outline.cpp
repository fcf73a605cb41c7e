#include "report/outline.hpp"

#include <fmt/format.h>

#include "bench/markdown.hpp"
#include "report/wording.hpp"

namespace clgl {

void Outline::title(std::string_view text) {
  leave_a_line();
  text_ +=
      fmt::format("{} {}\n{}", style_ == Style::plain ? "==" : "##", as_text(text), style_ == Style::plain ? "" : "\n");
  list_depth_ = 0;
}

void Outline::heading(std::string_view text) {
  leave_a_line();
  text_ += style_ == Style::plain ? as_text(text) + ":\n" : fmt::format("### {}\n\n", as_text(text));
  list_depth_ = 1;
}

void Outline::item(std::size_t depth, std::string_view text) {
  text_.append(2 * (style_ == Style::plain ? depth : depth - std::min(depth, list_depth_)), ' ');
  text_ += fmt::format("{}{}\n", style_ == Style::plain ? "" : "- ", as_text(text));
}

void Outline::paragraph(std::string_view text) {
  leave_a_line();
  text_ += as_text(text) + '\n';
}

void Outline::block(std::string_view lines) {
  leave_a_line();
  text_ += lines;
}

std::string Outline::text() const { return clean_text(text_); }

void Outline::leave_a_line() {
  if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
}

std::string Outline::as_text(std::string_view text) const {
  return style_ == Style::plain ? on_one_line(text) : markdown_text(text);
}

}  // namespace clgl
