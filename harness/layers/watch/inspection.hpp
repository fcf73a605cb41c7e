// Looks at a GL object that OpenCL is about to share, through the calling thread's context.
#pragma once

#include "watch/gl_queries.hpp"

namespace clgl::watch {

struct Inspection {
  std::optional<checks::Finding> mistake;
  std::optional<checks::GlFacts> facts;  // None after a mistake, or if this GL cannot tell.
  bool is_mapped = false;
};

bool exists(const GlQueries& gl, checks::GlName object);
Inspection inspect(const GlQueries& gl, const checks::GlObject& object);

}  // namespace clgl::watch
