#pragma once

#include "report/digest.hpp"
#include "report/run_titles.hpp"

namespace clgl {

// What the terminal, the page and JUnit say in the same words.

// Valid UTF-8 with no control characters but line feeds: a driver's text, made fit for a terminal, HTML or XML.
std::string clean_text(std::string_view text);

// "412 passed, 3 unexpected, 80 skipped".
std::string to_string(const Counts& counts);

// "works", "refused: ...".
std::string sharing_state(const RouteInfo& info);

// The options of `clgl run` that make it.
std::string selection_in_words(const Selection& selection);

// What a reader must know before trusting the counts, and then the run's own notes.
std::vector<std::string> caveats(const Run& run);

// What repeating a failure, and running it again by itself, showed. Empty if it ran once.
std::string second_try(const TestResult& result);

// "TEX-04: " and the requirement in words.
std::string requirement_in_words(const std::string& id);

// A line for each failure, the main one first, with a mark on those that a quirk entry explains if others are left.
// For any other outcome, the message.
std::string failures_in_words(const TestResult& result);

// The requirement that a failure broke. Empty if it names none, and its test is not about just one.
std::string broken_requirement(const TestResult& result, const Failure& failure);

// The requirements that its failures break. Where no failure names one, all that the test is about.
std::vector<std::string> requirements_at_stake(const TestResult& result);

}  // namespace clgl
