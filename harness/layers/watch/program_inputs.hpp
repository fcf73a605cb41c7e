#pragma once

#include "watch/gl_queries.hpp"

namespace clgl::watch {

// Remembered until any program is linked or deleted.
const ProgramInputs& inputs_of(GlQueries& gl, GLuint program);
void forget_program_inputs();

}  // namespace clgl::watch
