#pragma once

#include <set>
#include <string>
#include <string_view>

// C as text.
namespace clgl::repro {

// Leaves out what is in comments and string literals.
std::set<std::string> identifiers_in(std::string_view code);

// A statement, indented by two, and broken after commas where it is too long for a line.
std::string laid_out(std::string_view statement);

// Any bytes as one line that cannot end a comment, begin one, or make a compiler warn.
std::string comment_safe(std::string_view text);

// Lines of a block comment: the label, and beside it the text.
std::string comment_entry(std::string_view label, std::string_view text);

}  // namespace clgl::repro
