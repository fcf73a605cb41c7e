#include "recording/expression.hpp"

#include <fmt/format.h>

namespace clgl::recording {

std::vector<Id> Expression::variables() const {
  std::vector<Id> found;
  for (const auto& piece : pieces) {
    if (const auto* variable = std::get_if<Id>(&piece)) found.push_back(*variable);
  }
  return found;
}

Expression operator+(Expression left, const Expression& right) {
  left.pieces.insert(left.pieces.end(), right.pieces.begin(), right.pieces.end());
  return left;
}

Expression joined(const std::vector<Expression>& parts, std::string_view separator) {
  Expression all;
  for (const auto& part : parts) all = &part == parts.data() ? part : std::move(all) + std::string(separator) + part;
  return all;
}

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    // Two question marks could begin a trigraph.
    if (character == '"' || character == '\\' || (character == '?' && literal.back() == '?')) {
      literal += {'\\', character};
    } else if (character == '\n') {
      literal += "\\n";
    } else if (byte < ' ' || byte > '~') {
      literal += fmt::format("\\{:03o}", byte);
    } else {
      literal += character;
    }
  }
  return literal + '"';
}

}  // namespace clgl::recording
