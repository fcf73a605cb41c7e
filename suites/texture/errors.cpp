// Textures and renderbuffers that cannot be shared. What all kinds of object have in common is in objects/.

#include "support/compatibility.hpp"
#include "texture/texture_test.hpp"

namespace clgl {
namespace {

Cases<GLenum> unlisted_targets() {
  return {{"whole_cube", GL_TEXTURE_CUBE_MAP}, {"array_buffer", GL_ARRAY_BUFFER}, {"zero", 0}};
}

Cases<std::pair<const Target*, const Target*>> mismatched_targets() {
  auto cases = cross(targets({"2d", "3d", "2darray", "cubepx", "rectangle"}),
                     targets({"2d", "3d", "2darray", "cubepx", "rectangle"}));
  std::erase_if(cases, [](const auto& each) { return each.value.first == each.value.second; });
  return cases;
}

Cases<Extent> empty_sizes() { return {{"no_width", {0, 8}}, {"no_height", {8, 0}}}; }

}  // namespace

struct TextureErrors : TextureTest {
  cl_mem try_to_share(GLenum target, GLuint name, cl_mem_flags flags = CL_MEM_READ_WRITE) {
    glFinish();
    return clCreateFromGLTexture(context(), flags, target, 0, name, errcode());
  }

  // Bound, with a filter that needs one level only.
  static gl::Object bare_texture(GLenum target) {
    gl::Object texture(gl::Kind::texture);
    glBindTexture(target, texture.name());
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return texture;
  }

  static void define(GLenum target, GLsizei width, GLsizei height, GLint border = 0) {
    glTexImage2D(target, 0, GL_RGBA8, width, height, border, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  }
};

// Only the whole cube is a target that the texture has, so for the others "no such texture" holds too.
CLGL_TEST_P(TextureErrors, UnlistedTarget, unlisted_targets(), covers("TEX-41")) {
  const FilledTexture cube(route(), {&cube_faces().front()});
  EXPECT_CL_ERROR(try_to_share(param, cube.name()), CL_INVALID_VALUE,
                  param == GL_TEXTURE_CUBE_MAP ? CL_INVALID_VALUE : CL_INVALID_GL_OBJECT);
}

CLGL_TEST(TextureErrors, CubeArray, covers("TEX-41"), needs(need::gl(4, 0) | need::gles(3, 2))) {
  const auto texture = bare_texture(GL_TEXTURE_CUBE_MAP_ARRAY);
  glTexImage3D(GL_TEXTURE_CUBE_MAP_ARRAY, 0, GL_RGBA8, 4, 4, 6, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  EXPECT_CL_ERROR(try_to_share(GL_TEXTURE_CUBE_MAP_ARRAY, texture.name()), CL_INVALID_VALUE);
}

CLGL_TEST(TextureErrors, MultisampleTargets, covers("TEX-42"), desktop_gl()) {
  const cl_int expected = facts().has_extension("cl_khr_gl_msaa_sharing") ? CL_SUCCESS : CL_INVALID_VALUE;
  const gl::Object flat(gl::Kind::texture);
  const gl::Object layered(gl::Kind::texture);
  glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, flat.name());
  glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 8, 8, GL_TRUE);
  glBindTexture(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, layered.name());
  glTexImage3DMultisample(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 4, GL_RGBA8, 8, 8, 2, GL_TRUE);
  EXPECT_CL_ERROR(try_to_share(GL_TEXTURE_2D_MULTISAMPLE, flat.name(), CL_MEM_READ_ONLY), expected);
  EXPECT_CL_ERROR(try_to_share(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, layered.name(), CL_MEM_READ_ONLY), expected);
}

CLGL_TEST_P(TextureErrors, OtherTargetThanItHas, mismatched_targets(), covers("TEX-45")) {
  const FilledTexture texture(route(), {param.first});
  EXPECT_CL_ERROR(try_to_share(param.second->gl_target, texture.name()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(TextureErrors, NoLevelAtAll, covers("TEX-35")) {
  const auto texture = bare_texture(GL_TEXTURE_2D);
  EXPECT_CL_ERROR(try_to_share(GL_TEXTURE_2D, texture.name()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST_P(TextureErrors, EmptyLevel, empty_sizes(), covers("TEX-46")) {
  const auto texture = bare_texture(GL_TEXTURE_2D);
  define(GL_TEXTURE_2D, static_cast<GLsizei>(param.width), static_cast<GLsizei>(param.height));
  EXPECT_CL_ERROR(try_to_share(GL_TEXTURE_2D, texture.name()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(TextureErrors, MissingMipmaps, covers("TEX-47")) {
  const FilledTexture texture(route(), {});
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  EXPECT_CL_ERROR(try_to_share(GL_TEXTURE_2D, texture.name()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(TextureErrors, MissingCubeFace, covers("TEX-47")) {
  const auto texture = bare_texture(GL_TEXTURE_CUBE_MAP);
  for (const auto& face : cube_faces().first(5)) define(face.gl_target, 8, 8);
  EXPECT_CL_ERROR(try_to_share(GL_TEXTURE_CUBE_MAP_POSITIVE_X, texture.name()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(TextureErrors, Border, covers("TEX-48"), desktop_gl()) {
  const auto old_style = compatibility_context(winsys(), gl_context());
  const gl::Bound bound(*old_style, &gl_context());
  const SharingCompute sharing(route(), device(), *old_style);
  const auto texture = bare_texture(GL_TEXTURE_2D);
  gl::clear_errors();
  define(GL_TEXTURE_2D, 10, 10, 1);
  if (const GLenum error = glGetError(); error != GL_INVALID_VALUE)
    gl::check_error(error, "making a texture with a border");
  GLint border = 0;
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_BORDER, &border);
  if (border == 0) skip("this GL keeps no texture borders");
  glFinish();
  EXPECT_CL_ERROR(
      clCreateFromGLTexture(sharing.context(), CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture.name(), errcode()),
      CL_INVALID_OPERATION);
}

struct RenderbufferErrors : SharingTest {
  static gl::Object bare_renderbuffer() {
    gl::Object renderbuffer(gl::Kind::renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
    return renderbuffer;
  }

  cl_mem try_to_share(const gl::Object& renderbuffer) {
    glFinish();
    return clCreateFromGLRenderbuffer(context(), CL_MEM_READ_WRITE, renderbuffer.name(), errcode());
  }
};

CLGL_TEST(RenderbufferErrors, NoStorage, covers("RB-20")) {
  EXPECT_CL_ERROR(try_to_share(bare_renderbuffer()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST_P(RenderbufferErrors, EmptyStorage, empty_sizes(), covers("RB-20")) {
  const auto renderbuffer = bare_renderbuffer();
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, static_cast<GLsizei>(param.width),
                        static_cast<GLsizei>(param.height));
  EXPECT_CL_ERROR(try_to_share(renderbuffer), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(RenderbufferErrors, Multisample, covers("RB-21")) {
  const auto renderbuffer = bare_renderbuffer();
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, 8, 8);
  EXPECT_CL_ERROR(try_to_share(renderbuffer), CL_INVALID_OPERATION);
}

}  // namespace clgl
