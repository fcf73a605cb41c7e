// Mip levels, on mutable and immutable storage.

#include "texture/texture_test.hpp"

namespace clgl {
namespace {

// Down to one texel, from 37 by 22 by 12.
constexpr int full_chain = 6;

Cases<gl::TextureShape> storages(int levels) {
  Cases<gl::TextureShape> cases;
  for (const auto& target : targets({"1d", "1darray", "2d", "cubepx", "cubenz", "2darray", "3d"})) {
    for (const auto storage : {gl::Storage::redefinable, gl::Storage::immutable}) {
      const gl::TextureShape shape{
          .target = target.value, .extent = {37, 22, 12}, .levels = levels, .storage = storage};
      cases.push_back(
          {target.name + (storage == gl::Storage::immutable ? "_immutable" : "_mutable"), shape, traits_of(shape)});
    }
  }
  return cases;
}

Cases<std::pair<gl::TextureShape, std::size_t>> higher_levels() {
  auto cases = cross(storages(full_chain), numbers({1, 2, full_chain - 1}));
  // OpenCL has no 3D image of one slice.
  std::erase_if(cases, [](const auto& each) {
    return each.value.first.target->gl_target == GL_TEXTURE_3D && each.value.second > 2;
  });
  return cases;
}

}  // namespace

struct MipLevel : TextureTest {
  cl_mem try_level(const gl::Texture& texture, int level) {
    glFinish();
    return clCreateFromGLTexture(context(), CL_MEM_READ_WRITE, texture.target().gl_target, level, texture.name(),
                                 errcode());
  }

  cl::Memory share_level(const gl::Texture& texture, int level) {
    checking("TEX-28", "TEX-30");
    const bool refused = !cl::Memory::adopt(try_level(texture, level));
    if (level > 0 && refused &&
        (cl::last_errcode() == CL_INVALID_MIP_LEVEL || cl::last_errcode() == CL_INVALID_OPERATION)) {
      skip("the driver shares only level 0, as it may");
    }
    auto image = share_checked(texture, CL_MEM_READ_WRITE, level);
    checking("TEX-29", "TEX-30");
    return image;
  }

  void expect_level(FilledTexture& texture, int level) {
    const auto image = share_level(texture, level);
    checking("INFO-15");
    cl_GLint reported = -1;
    ASSERT_CL_SUCCESS(clGetGLTextureInfo(image, CL_GL_MIPMAP_LEVEL, sizeof reported, &reported, nullptr));
    EXPECT_EQ(reported, level);
    checking("TEX-29", "TEX-30", "TEX-20");
    expect_kernel_reads(texture, image, level);
    expect_host_access(texture, image, level);
  }
};

CLGL_TEST_P(MipLevel, OnlyOneIsShared, storages(1), covers("TEX-20", "TEX-17", "INFO-15")) {
  FilledTexture texture(route(), param);
  expect_level(texture, 0);
}

CLGL_TEST_P(MipLevel, FirstOfAChainIsShared, storages(full_chain), covers("TEX-30", "TEX-17", "INFO-15")) {
  FilledTexture texture(route(), param);
  expect_level(texture, 0);
}

CLGL_TEST_P(MipLevel, HigherOneIsShared, higher_levels(), covers("TEX-17", "TEX-28", "TEX-29", "INFO-15")) {
  FilledTexture texture(route(), param.first);
  expect_level(texture, static_cast<int>(param.second));
}

CLGL_TEST(MipLevel, HigherOneIsWrittenByAKernel, covers("TEX-29")) {
  FilledTexture texture(route(), {.levels = 3});
  expect_kernel_writes(texture, share_level(texture, 1), 1);
}

CLGL_TEST(MipLevel, RaisedBaseIsShared, covers("TEX-28", "TEX-29")) {
  FilledTexture texture(route(), {.levels = 4});
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
  expect_kernel_reads(texture, share_level(texture, 1), 1);
}

CLGL_TEST(MipLevel, BelowTheBaseIsRefused, covers("TEX-31"), desktop_gl()) {
  const FilledTexture texture(route(), {.levels = 4});
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
  EXPECT_CL_ERROR(try_level(texture, 0), CL_INVALID_MIP_LEVEL);
}

CLGL_TEST(MipLevel, NegativeIsRefused, covers("TEX-32")) {
  if (facts().has_extension("cl_khr_mipmap_image")) skip("the device has cl_khr_mipmap_image");
  EXPECT_CL_ERROR(try_level(FilledTexture(route(), {.levels = 4}), -1), CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT);
}

CLGL_TEST(MipLevel, NegativeMeansAll, covers("TEX-36")) {
  const FilledTexture texture(route(), {.extent = {16, 16}, .levels = 5});
  EXPECT_EQ(cl::image_info<cl_uint>(created(try_level(texture, -1)), CL_IMAGE_NUM_MIP_LEVELS), 5U);
}

CLGL_TEST_P(MipLevel, PastTheChainIsRefused, numbers({5, 31, 1000}), covers("TEX-33")) {
  const FilledTexture texture(route(), {.extent = {16, 16}, .levels = 5});
  EXPECT_CL_ERROR(try_level(texture, static_cast<int>(param)), CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT,
                  CL_INVALID_OPERATION);
}

CLGL_TEST(MipLevel, OfABufferTextureIsRefused, covers("TEX-34"), traits_of(target_named("buffer"))) {
  EXPECT_CL_ERROR(try_level(FilledTexture(route(), {.target = &target_named("buffer")}), 1), CL_INVALID_MIP_LEVEL,
                  CL_INVALID_OPERATION, CL_INVALID_GL_OBJECT);
}

CLGL_TEST(MipLevel, NeverSpecifiedIsRefused, covers("TEX-35")) {
  EXPECT_CL_ERROR(try_level(FilledTexture(route(), {.levels = 1}), 1), CL_INVALID_GL_OBJECT, CL_INVALID_MIP_LEVEL,
                  CL_INVALID_OPERATION);
}

}  // namespace clgl
