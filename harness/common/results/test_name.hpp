#pragma once

#include "catalogue/test_name.hpp"

namespace clgl {

// For reading files of release 1, which give a test's window system but not the other parts of its name.
TestParts parts_from_name(std::string_view name, std::optional<Winsys> winsys);

}  // namespace clgl
