#pragma once

#include <CL/cl_gl.h>
#include <GL/glcorearb.h>

#include <optional>

namespace clgl::reference {

// What the application asked to share.
struct GlObject {
  GLenum target;  // GL_COPY_READ_BUFFER for any buffer, GL_RENDERBUFFER, a texture target or a cube face.
  GLuint name;
  GLint level = 0;

  bool is_buffer() const { return target == GL_COPY_READ_BUFFER; }
  bool is_renderbuffer() const { return target == GL_RENDERBUFFER; }
  bool is_texture() const { return !is_buffer() && !is_renderbuffer(); }
  bool is_cube_face() const {
    return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
  }
  bool is_multisample() const {
    return target == GL_TEXTURE_2D_MULTISAMPLE || target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
  }
  GLenum binding_point() const { return is_cube_face() ? GL_TEXTURE_CUBE_MAP : target; }
};

// What clCreateFromGLTexture, clCreateFromGLTexture3D and clCreateFromGLTexture2D take.
inline bool any_texture(const GlObject& object) { return object.is_texture(); }
inline bool volume_texture(const GlObject& object) { return object.target == GL_TEXTURE_3D; }
inline bool flat_texture(const GlObject& object) {
  return object.target == GL_TEXTURE_2D || object.target == GL_TEXTURE_RECTANGLE || object.is_cube_face();
}

// What a target becomes in OpenCL.
struct ObjectKind {
  cl_gl_object_type gl_type;
  cl_mem_object_type cl_type;
};
std::optional<ObjectKind> kind_of(const GlObject& object);

}  // namespace clgl::reference
