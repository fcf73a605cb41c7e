// What cannot be done with a multisample texture.

#include "multisample/multisample_test.hpp"
#include "support/host_commands.hpp"

namespace clgl {
namespace {

Cases<HostCommand> commands_on_multisample() {
  return host_commands({"TEX-78", "TEX-79", "TEX-80", "TEX-81", "TEX-82", "TEX-83", "TEX-84"});
}

Cases<MultisampleShape> both_targets() { return multisample_shapes({"rgba8"}); }

Cases<cl_mem_flags> writable_flags() { return {{"write_only", CL_MEM_WRITE_ONLY}, {"read_write", CL_MEM_READ_WRITE}}; }

}  // namespace

struct MultisampleErrors : MultisampleTest {
  cl_mem try_to_share(GLenum target, const gl::Object& texture) {
    glFinish();
    return clCreateFromGLTexture(context(), CL_MEM_READ_ONLY, target, 0, texture.name(), errcode());
  }
};

CLGL_TEST_P(MultisampleErrors, RefusesTheHost, cross(commands_on_multisample(), multisample_types())) {
  const MultisampleTexture texture(param.second);
  const auto image = share(texture);
  // A copy's other end has the same format, so that there is only one reason to refuse it.
  const auto format = cl::image_info<cl_image_format>(image, CL_IMAGE_FORMAT);
  const cl_image_desc description{texture.description().type, 8, 8, 1, 2};
  const auto other = created(clCreateImage(context(), CL_MEM_READ_WRITE, &format, &description, nullptr, errcode()));
  const auto held = acquire({image});
  expect_invalid_operation(compute(), param.first, image, other);
}

CLGL_TEST_P(MultisampleErrors, WritableFlag, cross(both_targets(), writable_flags()), observes("TEX-77")) {
  const MultisampleTexture texture(param.first);
  observe(texture.try_to_share(context(), param.second));
}

CLGL_TEST_P(MultisampleErrors, SecondLevel, both_targets(), covers("TEX-33")) {
  const MultisampleTexture texture(param);
  EXPECT_CL_ERROR(texture.try_to_share(context(), CL_MEM_READ_ONLY, 1), CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT,
                  CL_INVALID_OPERATION);
}

CLGL_TEST_P(MultisampleErrors, NoStorage, both_targets(), covers("TEX-35")) {
  const gl::Object texture(gl::Kind::texture);
  glBindTexture(param.target, texture.name());
  EXPECT_CL_ERROR(try_to_share(param.target, texture), CL_INVALID_GL_OBJECT);
}

CLGL_TEST_P(MultisampleErrors, OtherTargetThanItHas, both_targets(), covers("TEX-45")) {
  const MultisampleTexture texture(param);
  const bool is_array = param.is_array();
  EXPECT_CL_ERROR(try_to_share(is_array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, texture), CL_INVALID_GL_OBJECT);
  const auto ordinary = route().make_texture({&target_named(is_array ? "2darray" : "2d")});
  EXPECT_CL_ERROR(try_to_share(param.target, ordinary), CL_INVALID_GL_OBJECT);
}

}  // namespace clgl
