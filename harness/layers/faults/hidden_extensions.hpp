#pragma once

#include <string>
#include <vector>

#include "layer/layer.hpp"

namespace clgl::reference {

// Takes the names out of both lists of the platform and its devices. The extensions go on working.
void hide_extensions(Table& table, std::vector<std::string> names);

}  // namespace clgl::reference
