#pragma once

#include <set>
#include <string>
#include <vector>

// All that the host knows of a program's text. A line is a verb, then objects, which are letters, and options, which
// are key=value. Leaving out a line or a word gives a simpler program that is still legal.
namespace clgl::explore {

using Lines = std::vector<std::string>;
using Words = std::set<std::string>;

std::string text_of(const Lines& program);

// Simpler programs, the boldest first.
std::vector<Lines> simplifications_of(const Lines& program);

// One for each line.
std::vector<Lines> without_one_line(const Lines& program);

// The options that name a choice, such as target=3d. Sizes and places are not among them.
Words choices_in(const Lines& program);

// Without the lines that are only about objects which its last line has nothing to do with.
Lines about_its_last_step(const Lines& program);

}  // namespace clgl::explore
