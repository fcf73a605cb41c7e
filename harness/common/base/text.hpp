#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clgl {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string_view first_line(std::string_view text);
bool contains_any_case(std::string_view text, std::string_view part);

// Each part, the empty ones too, so that the cells of a row keep their places.
std::vector<std::string> split(std::string_view text, std::string_view separator);
// For lists and lines, where an empty part means nothing.
std::vector<std::string> nonempty_parts(std::string_view text, std::string_view separator);
// The cells of each line after the heading. Blank lines and the kind of line end do not count.
std::vector<std::vector<std::string>> tsv_rows(std::string_view text);

// What comes before the first separator and what comes after it. Without a separator, all comes before.
std::pair<std::string_view, std::string_view> cut_at(std::string_view text, char separator);

// `*` is any run of characters and `?` any one. Letter case does not count.
bool matches_glob(std::string_view pattern, std::string_view text);

// Lower-case letters and digits, with one hyphen for whatever stood between them: safe as a file name anywhere.
std::string slug(std::string_view text);

// With control characters other than line feeds replaced, so that a driver's text cannot command a terminal.
std::string printable(std::string_view text);

// The same, with spaces for line feeds too.
std::string on_one_line(std::string_view text);

// "1 test", "2 tests". The plural is needed only if it is not the noun with an s.
std::string count_of(std::size_t count, std::string_view noun, std::string_view plural = {});

// For times that files record: UTC, in ISO 8601.
std::string time_now();

// One word for this system's shell.
std::string shell_word(std::string_view text);

}  // namespace clgl
