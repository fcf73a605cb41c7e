#pragma once

#include <string>
#include <string_view>
#include <vector>

// What to tell someone who has mistyped a word in a table.
namespace clgl {

using KnownWords = std::vector<std::string_view>;

// `unknown key "mesage"; did you mean "message"?`
std::string mistyped_word(std::string_view kind, std::string_view word, const KnownWords& known);

// The same, followed by all the known words.
std::string unknown_word(std::string_view kind, std::string_view word, const KnownWords& known);

}  // namespace clgl
