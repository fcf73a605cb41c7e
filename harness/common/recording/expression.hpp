#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace clgl::recording {

// A place in a Recording's list of variables.
enum class Id : std::size_t {};

// C text in which variables are still references, since which of them stay, and so their names, is settled last.
struct Expression {
  using Piece = std::variant<std::string, Id>;

  Expression() = default;
  Expression(std::string text) : pieces{std::move(text)} {}
  Expression(const char* text) : Expression(std::string(text)) {}
  Expression(Id variable) : pieces{variable} {}

  bool operator==(const Expression&) const = default;
  bool is(std::string_view text) const { return *this == Expression(std::string(text)); }
  std::vector<Id> variables() const;

  std::vector<Piece> pieces;
};

Expression operator+(Expression left, const Expression& right);
Expression joined(const std::vector<Expression>& parts, std::string_view separator = ", ");

// A string literal that holds exactly these bytes, whatever they are.
std::string c_string(std::string_view text);

}  // namespace clgl::recording
