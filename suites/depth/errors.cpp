// Depth textures and renderbuffers that cannot be shared, or need not be.

#include "depth/depth_test.hpp"

namespace clgl {

using DepthErrors = DepthTest;

CLGL_TEST_P(DepthErrors, MissingMipmaps, depth_shapes("2d", depth_formats()), covers("TEX-47")) {
  const DepthTexture texture(*param.target, *param.format);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  EXPECT_CL_ERROR(texture.try_to_share(context(), CL_MEM_READ_ONLY), CL_INVALID_GL_OBJECT);
}

CLGL_TEST_P(DepthErrors, MultisampleRenderbuffer, formats_without_stencil(), covers("RB-21")) {
  const gl::Object renderbuffer(gl::Kind::renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, param->internal_format, 8, 8);
  glFinish();
  EXPECT_CL_ERROR(clCreateFromGLRenderbuffer(context(), CL_MEM_READ_ONLY, renderbuffer.name(), errcode()),
                  CL_INVALID_OPERATION);
}

// The commonest depth format is not in the table.
CLGL_TEST(DepthErrors, Depth24IsRefusedOrLosesNothing, covers("TEX-26", "TEX-27")) {
  // GL takes 32 bits of depth for it, and keeps the upper 24.
  const DepthFormat format{"depth24", "TEX-25", GL_DEPTH_COMPONENT24, {CL_DEPTH, CL_UNORM_INT24}, GL_UNSIGNED_INT,
                           4,         {1, 3}};
  const DepthTexture texture(target_named("2d"), format);
  const auto image = cl::Memory::adopt(texture.try_to_share(context(), CL_MEM_READ_ONLY));
  if (!image) {
    EXPECT_CL_ERROR(cl::last_errcode(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    return;
  }
  checking("TEX-27");
  expect_kernel_reads(texture, image);
}

}  // namespace clgl
