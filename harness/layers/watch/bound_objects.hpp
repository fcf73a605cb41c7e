// Which objects a draw, a clear or a read would touch, by the state that is bound now.
#pragma once

#include "watch/gl_queries.hpp"

namespace clgl::watch {

struct GlUse {
  checks::GlName object;
  const char* verb;
  GLint level = 0;  // or CLGL_ALL
  GLenum face = 0;  // 0 for all
  std::optional<checks::GlWrite> write;
};
using GlUses = std::vector<GlUse>;

// Only the kinds that are shared are worth a query.
struct Wanted {
  bool buffers;
  bool images;
};

GlUses used_by_draw(GlQueries& gl, Wanted wanted, bool from_arrays);
GlUses used_by_dispatch(GlQueries& gl, Wanted wanted);
// `framebuffer` may be CLGL_BOUND, and `draw_buffer` CLGL_ALL.
GlUses rendered_into(const GlQueries& gl, long long framebuffer, GLbitfield mask, GLint draw_buffer);
GlUses read_from(const GlQueries& gl, long long framebuffer, GLbitfield mask);

}  // namespace clgl::watch
