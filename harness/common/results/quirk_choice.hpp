#pragma once

#include <vector>

#include "base/files.hpp"

namespace clgl {

// Which quirk tables a command was told to use. The paths are as they were typed.
struct QuirkChoice {
  std::vector<fs::path> folders;  // --quirks: instead of the shipped tables
  fs::path extra;                 // --extra-quirks: on top of the others, which are then never edited
  bool none = false;              // --no-quirks
};

}  // namespace clgl
