#pragma once

#include <string>
#include <string_view>

namespace clgl {

// Headings and nested lists, written as plain text or as Markdown. What it is given stays text.
class Outline {
 public:
  enum class Style { plain, markdown };

  explicit Outline(Style style) : style_(style) {}

  void title(std::string_view text);
  void heading(std::string_view text);
  // Plain text indents by the depth, from 0. Markdown makes a list.
  void item(std::size_t depth, std::string_view text);
  void paragraph(std::string_view text);
  // Lines that are in this style already.
  void block(std::string_view lines);

  Style style() const { return style_; }
  std::string text() const;

 private:
  void leave_a_line();
  std::string as_text(std::string_view text) const;

  Style style_;
  std::string text_;
  std::size_t list_depth_ = 0;  // that of the outermost items since the last heading
};

}  // namespace clgl
