#pragma once

#include "trace/handles.hpp"

// Arguments that can be written out in full: numbers, and small lists and structures.
namespace clgl::trace {

std::string number_in_c(const Invocation& call, std::size_t index);

// For a pointer to constant data that is not null. Nothing if the data is of another sort, such as pixels.
std::optional<Expression> constant_in_c(const Invocation& call, std::size_t index, const Handles& handles);

}  // namespace clgl::trace
