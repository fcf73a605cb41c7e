#pragma once

#include <string>

#include "base/files.hpp"

namespace clgl {

// A PNG that a test saved: "expected", "actual" and "difference" for a mismatch, "scene" for a scenario.
struct Picture {
  std::string role;
  fs::path file;  // in results.json it is relative to that file
};

}  // namespace clgl
