// Formats that are not in the specification's table: a driver may share them, whole, or refuse them.

#include "texture/texture_test.hpp"

namespace clgl {
namespace {

struct Unlisted {
  GLenum internal_format;
  GLenum transfer_format;
  GLenum transfer_type;
  std::array<int, 4> bits;  // 0 for a channel that it lacks
};

Cases<Unlisted> unlisted_formats() {
  return {
      {"rgb8", {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, {8, 8, 8, 0}}},
      {"rgb10_a2", {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, {10, 10, 10, 2}}},
      {"rgb565", {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, {5, 6, 5, 0}}, needs(need::gl(4, 1) | need::gles(3, 0))}};
}

Cases<gl::Kind> image_kinds(const Traits& texture, const Traits& renderbuffer) {
  return {{"texture", gl::Kind::texture, texture}, {"renderbuffer", gl::Kind::renderbuffer, renderbuffer}};
}

// Cleared to a colour that needs the lowest bit of each channel.
class UnlistedImage : public gl::Object {
 public:
  UnlistedImage(gl::Kind kind, const Unlisted& format) : gl::Object(kind), kind_(kind) {
    gl::clear_errors();
    const gl::Object framebuffer(gl::Kind::framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    if (kind == gl::Kind::texture) {
      glBindTexture(GL_TEXTURE_2D, name());
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.internal_format), 8, 8, 0, format.transfer_format,
                   format.transfer_type, nullptr);
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name(), 0);
    } else {
      glBindRenderbuffer(GL_RENDERBUFFER, name());
      glRenderbufferStorage(GL_RENDERBUFFER, format.internal_format, 8, 8);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name());
    }
    gl::check_errors("making an image of an unlisted format");
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
      skip("this GL cannot attach the format to a framebuffer");
    for (std::size_t channel = 0; channel < 4; ++channel) {
      if (format.bits[channel] == 0) continue;
      step[channel] = 1.0F / static_cast<float>((1 << format.bits[channel]) - 1);
      colour[channel] = step[channel] * static_cast<float>(channel == 3 ? 1 : 9 + 4 * channel);
    }
    glClearBufferfv(GL_COLOR, 0, colour.data());
    glFinish();
  }

  cl_mem try_to_share(cl_context context) const {
    return kind_ == gl::Kind::texture
               ? clCreateFromGLTexture(context, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, name(), errcode())
               : clCreateFromGLRenderbuffer(context, CL_MEM_READ_ONLY, name(), errcode());
  }

  std::array<float, 4> colour{0, 0, 0, 1};
  std::array<float, 4> step{};

 private:
  gl::Kind kind_;
};

}  // namespace

using UnlistedFormat = TextureTest;

CLGL_TEST_P(UnlistedFormat, SharedOrRefused,
            cross(image_kinds(observes("TEX-25"), observes("RB-12")), unlisted_formats())) {
  observe(UnlistedImage(param.first, param.second).try_to_share(context()));
}

CLGL_TEST_P(UnlistedFormat, IsRefusedOrLosesNothing,
            cross(image_kinds(covers("TEX-26", "TEX-27"), covers("RB-13", "RB-14")), unlisted_formats())) {
  const UnlistedImage source(param.first, param.second);
  const auto image = cl::Memory::adopt(source.try_to_share(context()));
  if (!image) {
    EXPECT_CL_ERROR(cl::last_errcode(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    return;
  }
  checking("TEX-27", "RB-14");
  const auto held = acquire({image});
  for (const auto& read : read_by_kernel(compute(), image, format_named("rgba32f")).colours) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
      if (source.step[channel] == 0) continue;
      ASSERT_NEAR(read.as_float.s[channel], source.colour[channel], source.step[channel] / 4);
    }
  }
}

CLGL_TEST(UnlistedFormat, LeavesTheDriverWorking, covers("TEX-04"), cites("TEX-25"), time_limit(20)) {
  for (const auto& format : {unlisted_formats().at(0), unlisted_formats().at(1)})
    cl::Memory::adopt(UnlistedImage(gl::Kind::texture, format.value).try_to_share(context()));
  FilledTexture texture(route(), {});
  expect_kernel_reads(texture, share_checked(texture));
}

}  // namespace clgl
