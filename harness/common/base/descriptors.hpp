#pragma once

#include <cstddef>

namespace clgl {

// Puts the null device in place of a standard stream that is closed. The next file to be opened would otherwise get its
// number, and be printed into.
void open_standard_streams();

// How many more files this process may open, counted no further than `enough`.
std::size_t free_descriptors(std::size_t enough);

}  // namespace clgl
