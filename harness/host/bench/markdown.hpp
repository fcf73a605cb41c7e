#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clgl {

// On one line, and with nothing in it that Markdown or HTML would act on.
std::string markdown_text(std::string_view text);

// The first row is the heading. The first column is set to the left, and the others to the right.
std::string markdown_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace clgl
