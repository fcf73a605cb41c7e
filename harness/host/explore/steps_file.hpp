#pragma once

#include <vector>

#include "base/files.hpp"
#include "catalogue/generated_program.hpp"

namespace clgl::explore {

// The programs in a file of steps, each of which ends with a line "end". There is always one, if only an empty one.
std::vector<ProgramOrder> programs_in(const fs::path& file);

}  // namespace clgl::explore
