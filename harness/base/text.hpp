#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clgl {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string_view first_line(std::string_view text);
bool contains_any_case(std::string_view text, std::string_view part);

// The parts that are not empty.
std::vector<std::string> split(std::string_view text, std::string_view separator);

// `*` is any run of characters and `?` any one. Letter case does not count.
bool matches_glob(std::string_view pattern, std::string_view text);

// Lower-case letters and digits, with one hyphen for whatever stood between them: safe as a file name anywhere.
std::string slug(std::string_view text);

// With control characters other than line feeds replaced, so that a driver's text cannot command a terminal.
std::string printable(std::string_view text);

// One word for this system's shell.
std::string shell_word(std::string_view text);

}  // namespace clgl
