#pragma once

#include "gl/context.hpp"

namespace clgl::gl {

// The same context. If anyone listens to notes, they hear that it is made, bound and destroyed.
std::unique_ptr<Context> with_notes(std::unique_ptr<Context> context, Profile profile);

}  // namespace clgl::gl
