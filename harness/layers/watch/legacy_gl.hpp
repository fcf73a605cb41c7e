// Values of the compatibility profile. Their header cannot stand beside that of the core profile.
#pragma once

#include <GL/glcorearb.h>

namespace clgl::watch::legacy {

inline constexpr GLenum fragment_program = 0x8804;
inline constexpr GLenum list_index = 0x0B33;
inline constexpr GLenum max_texture_units = 0x84E2;

struct Array {
  GLenum name;
  GLenum buffer_binding;
  const char* in_glsl;
};
// The last is the texture coordinates of the client's active unit, whose name in GLSL depends on that unit.
inline constexpr Array arrays[] = {
    {0x8074, 0x8896, "gl_Vertex"}, {0x8075, 0x8897, "gl_Normal"}, {0x8076, 0x8898, "gl_Color"}, {0x8078, 0x889A, ""}};

}  // namespace clgl::watch::legacy
