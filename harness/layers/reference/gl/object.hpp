// GL objects, as seen from the private context.
#pragma once

#include <CL/cl_gl.h>

#include <optional>
#include <string>

#include "check/finding.hpp"
#include "layer/gl_formats.hpp"
#include "layer/gl_object.hpp"
#include "layer/mapping.hpp"
#include "reference/gl/functions.hpp"

namespace clgl::reference {

std::string to_string(const GlObject& object);

// The shape of an object's data. Sharing lasts only while it stays the same.
struct Storage {
  Extent extent;
  GLenum internal_format = 0;
  GLint red_bits = 0;
  GLuint buffer = 0;  // Where the bytes of a buffer or a buffer texture are.
  GLintptr offset = 0;
  size_t samples = 0;  // 0 unless it is a multisample texture.

  // Nothing for a depth format.
  std::optional<TexelFormat> format() const { return texel_format(internal_format, red_bits); }
  friend bool operator==(const Storage&, const Storage&) = default;
};

// Binds an object for a scope. A binding that stayed would keep a deleted object alive.
class Binding {
 public:
  // Refuses a name that is no object of the target's type.
  Binding(const Gl& gl, const GlObject& object);
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  ~Binding() { bind_(point_, 0); }

 private:
  PFNGLBINDTEXTUREPROC bind_;
  GLenum point_;
};

// Refuses what clCreateFromGL* must refuse, except for formats.
Storage inspect(const Gl& gl, const GlObject& object);

// Refuses an object that was deleted or given other storage since `inspect`, and names the mistake.
void require_unchanged(const Gl& gl, const GlObject& object, const Storage& storage);

}  // namespace clgl::reference
