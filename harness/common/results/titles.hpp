#pragma once

#include <functional>
#include <string>
#include <vector>

namespace clgl {

// Adds a detail to each title that has a namesake with another. `detail_of` takes a title's index, and gives the text
// to append, which may be empty.
void tell_apart(std::vector<std::string>& titles, const std::function<std::string(std::size_t)>& detail_of);

}  // namespace clgl
