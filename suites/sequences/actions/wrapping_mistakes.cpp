// Wraps that must fail, after which all must go on working.

#include "sequences/actions/wrapping.hpp"
#include "sequences/engine/place.hpp"

namespace clgl::sequence {
namespace {

// `attempt` spoils one argument of a wrap that would be right.
Action wrongly_wrapping(std::string_view way, std::string_view requirement, void (*attempt)(Wrap wrap, World& world),
                        bool (*condition)(const Shape&) = nullptr) {
  return Action{Verb::mistake, way,
                [attempt](World& world, const Step& step) {
                  world.finish_releases();
                  world.finish_gl();
                  world.on(step.thread, [&] { attempt(Wrap(world, step), world); });
                }}
      .where([condition](const State& state, const Step& step) {
        const ObjectState& object = state.object_of(step);
        return object.views.empty() && object.base_level == 0 && !(object.shape.is_buffer() && object.is_immutable) &&
               object.shape.format->encoding != Encoding::srgb && (condition == nullptr || condition(object.shape));
      })
      .checking(requirement);
}

void with_host_pointer_flag(Wrap wrap, World& /*world*/) {
  wrap.flags |= CL_MEM_USE_HOST_PTR;
  EXPECT_CL_ERROR(wrap(), CL_INVALID_VALUE);
}

void with_two_access_flags(Wrap wrap, World& /*world*/) {
  wrap.flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
  EXPECT_CL_ERROR(wrap(), CL_INVALID_VALUE);
}

void with_name_zero(Wrap wrap, World& /*world*/) {
  wrap.name = 0;
  EXPECT_CL_ERROR(wrap(), CL_INVALID_GL_OBJECT);
}

void with_no_context(Wrap wrap, World& /*world*/) {
  wrap.context = nullptr;
  EXPECT_CL_ERROR(wrap(), CL_INVALID_CONTEXT);
}

void with_an_ordinary_context(Wrap wrap, World& world) {
  wrap.context = world.session().plain().context();
  EXPECT_CL_ERROR(wrap(), CL_INVALID_CONTEXT, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

void with_another_target(Wrap wrap, World& /*world*/) {
  wrap.plane.face = &target_named(wrap.plane.face->gl_target == GL_TEXTURE_2D ? "3d" : "2d");
  EXPECT_CL_ERROR(wrap(), CL_INVALID_GL_OBJECT);
}

void with_the_whole_cube(Wrap wrap, World& /*world*/) {
  EXPECT_CL_ERROR(clCreateFromGLTexture(wrap.context, wrap.flags, GL_TEXTURE_CUBE_MAP, 0, wrap.name, errcode()),
                  CL_INVALID_VALUE);
}

void with_a_level_past_the_last(Wrap wrap, World& /*world*/) {
  wrap.plane.level = 24;
  EXPECT_CL_ERROR(wrap(), CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT, CL_INVALID_OPERATION);
}

// `attempt` gets a new name, which is bound, for an object that cannot be shared.
Action wrapping_a_bad(gl::Kind kind, std::string_view way, std::string_view requirement,
                      void (*attempt)(cl_context context, GLuint name)) {
  return gl_action(Verb::mistake, way,
                   [kind, attempt](World& world, const Step&) {
                     const gl::Object object(kind);
                     if (kind == gl::Kind::buffer) glBindBuffer(GL_ARRAY_BUFFER, object.name());
                     if (kind == gl::Kind::renderbuffer) glBindRenderbuffer(GL_RENDERBUFFER, object.name());
                     if (kind == gl::Kind::texture) glBindTexture(GL_TEXTURE_2D, object.name());
                     attempt(world.sharing(ClContext::first).context(), object.name());
                     gl::clear_errors();
                   })
      .marked({Mark::no_object})
      .checking(requirement);
}

cl_mem wrap_2d(cl_context context, GLuint name) {
  glFinish();
  return clCreateFromGLTexture(context, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, name, errcode());
}

cl_mem wrap_renderbuffer(cl_context context, GLuint name) {
  glFinish();
  return clCreateFromGLRenderbuffer(context, CL_MEM_READ_ONLY, name, errcode());
}

void buffer_with_no_store(cl_context context, GLuint name) {
  glFinish();
  EXPECT_CL_ERROR(clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, name, errcode()), CL_INVALID_GL_OBJECT);
}

void multisample_renderbuffer(cl_context context, GLuint name) {
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, 8, 8);
  EXPECT_CL_ERROR(wrap_renderbuffer(context, name), CL_INVALID_OPERATION);
}

// The default filter needs all levels.
void incomplete_texture(cl_context context, GLuint name) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  EXPECT_CL_ERROR(wrap_2d(context, name), CL_INVALID_GL_OBJECT);
}

void texture_of_unlisted_format(cl_context context, GLuint name) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB10_A2, 8, 8, 0, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, nullptr);
  const auto shared_anyway = cl::Memory::adopt(wrap_2d(context, name));
  EXPECT_CL_ERROR(cl::last_errcode(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_SUCCESS);
}

}  // namespace

Actions wrapping_mistakes() {
  using gl::Kind;
  const auto has_levels = [](const Shape& shape) { return shape.has_levels(); };
  return {
      wrongly_wrapping("host_pointer_flag", "TEX-40", with_host_pointer_flag),
      wrongly_wrapping("two_access_flags", "TEX-40", with_two_access_flags)
          .using_feature(Feature::error_two_access_flags),
      wrongly_wrapping("name_zero", "TEX-43", with_name_zero),
      wrongly_wrapping("no_context", "TEX-38", with_no_context),
      wrongly_wrapping("ordinary_context", "TEX-39", with_an_ordinary_context)
          .using_feature(Feature::error_ordinary_context),
      wrongly_wrapping("wrong_target", "TEX-45", with_another_target, has_levels)
          .using_feature(Feature::error_wrong_target),
      wrongly_wrapping("whole_cube", "TEX-41", with_the_whole_cube,
                       [](const Shape& s) { return s.has_target(GL_TEXTURE_CUBE_MAP); }),
      wrongly_wrapping("bad_level", "TEX-33", with_a_level_past_the_last, has_levels)
          .using_feature(Feature::error_bad_level),
      wrapping_a_bad(Kind::buffer, "buffer_without_store", "BUF-21", buffer_with_no_store)
          .using_feature(Feature::error_no_storage),
      wrapping_a_bad(Kind::renderbuffer, "renderbuffer_without_store", "RB-20",
                     [](cl_context context, GLuint name) {
                       EXPECT_CL_ERROR(wrap_renderbuffer(context, name), CL_INVALID_GL_OBJECT);
                     })
          .needing(need::images())
          .using_feature(Feature::error_no_storage),
      wrapping_a_bad(Kind::renderbuffer, "multisample", "RB-21", multisample_renderbuffer)
          .needing(need::images())
          .using_feature(Feature::error_unshareable_image),
      wrapping_a_bad(Kind::texture, "incomplete", "TEX-47", incomplete_texture)
          .needing(need::images())
          .using_feature(Feature::error_incomplete_texture),
      wrapping_a_bad(Kind::texture, "unlisted_format", "TEX-26", texture_of_unlisted_format)
          .needing(need::images())
          .using_feature(Feature::error_unshareable_image),
  };
}

}  // namespace clgl::sequence
