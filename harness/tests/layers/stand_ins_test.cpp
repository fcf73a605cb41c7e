// What the driver promises of depth and multisample images, and of its base's gaps, beyond the specification.
#include <gmock/gmock.h>

#include <utility>

#include "session.hpp"

namespace clgl::reference::tests {
namespace {

using testing::HasSubstr;

class StandIn : public Session {
 protected:
  void TearDown() override {
    if (program_) clReleaseProgram(program_);
    Session::TearDown();
  }

  cl_int build(const char* source, const char* options = "") {
    program_ = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    return clBuildProgram(program_, 1, &device, options, nullptr, nullptr);
  }

  std::string source() const {
    return text_from([&](auto... reply) { clGetProgramInfo(program_, CL_PROGRAM_SOURCE, reply...); });
  }

  std::string log() const {
    return text_from([&](auto... reply) { clGetProgramBuildInfo(program_, device, CL_PROGRAM_BUILD_LOG, reply...); });
  }

  // Runs one work-item of `kernel void run(IMAGE, global void* answer)`.
  template <class Answer>
  Answer answer_for(cl_mem image) {
    Answer answer{};
    const size_t one = 1;
    cl_mem buffer = keep(clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof answer, nullptr, nullptr));
    cl_kernel kernel = clCreateKernel(program_, "run", nullptr);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &image);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffer);
    EXPECT_EQ(acquire(image), CL_SUCCESS);
    EXPECT_EQ(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr), CL_SUCCESS);
    EXPECT_EQ(release(image), CL_SUCCESS);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof answer, &answer, 0, nullptr, nullptr);
    clReleaseKernel(kernel);
    return answer;
  }

  cl_mem share_new_texture(GLenum format, cl_int* error = nullptr) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, 4, 4);
    return clCreateFromGLTexture(context, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, texture, error);
  }

 private:
  static std::string text_from(auto query) {
    size_t size = 0;
    query(0, nullptr, &size);
    std::string text(size, '\0');
    query(size, text.data(), nullptr);
    return text.substr(0, text.find('\0'));
  }

  cl_program program_ = nullptr;
};

TEST_F(StandIn, PreludeIsNotInTheSource) {
  const char* text = "kernel void run(read_only image2d_depth_t image) {}";
  ASSERT_EQ(build(text), CL_SUCCESS) << log();
  EXPECT_EQ(source(), text);
}

TEST_F(StandIn, PreludeKeepsLineNumbers) {
  stderr_of([&] { build("kernel void run(read_only image2d_depth_t image) {\n\n  undeclared;\n}"); });
  EXPECT_THAT(log(), HasSubstr(":3:3:"));
}

TEST_F(StandIn, OrdinaryProgramHasNoPrelude) {
  EXPECT_EQ(build("#ifdef CLGL_PRELUDE\n#error\n#endif\nkernel void run(read_only image2d_t image) {}"), CL_SUCCESS);
}

TEST_F(StandIn, TypeThatOnlyTheOptionsNameIsExplained) {
  EXPECT_THAT(stderr_of([&] { build("kernel void run(read_only IMAGE image) {}", "-DIMAGE=image2d_msaa_t"); }),
              HasSubstr("only the build options name"));
}

// OpenCL C does not define these two names, but Clang has them and the Khronos CTS uses them.
TEST_F(StandIn, DepthStencilHasItsFormatInAKernel) {
  ASSERT_EQ(build(R"(kernel void run(read_only image2d_depth_t image, global int* answer) {
    *answer = get_image_channel_order(image) == CLK_DEPTH_STENCIL && get_image_channel_data_type(image) == CLK_UNORM_INT24;
  })"),
            CL_SUCCESS)
      << log();
  EXPECT_EQ(answer_for<cl_int>(keep(share_new_texture(GL_DEPTH24_STENCIL8))), 1);
}

TEST_F(StandIn, SamplesKeepEveryBit) {
  // A signalling NaN, a denormal, minus zero and infinity.
  const cl_uint4 bits{{0x7fa00001, 0x00000001, 0x80000000, 0x7f800000}};
  GLuint textures[2] = {};
  glGenTextures(2, textures);
  const auto [integers, floats] = textures;
  for (const auto& [texture, format] : {std::pair{integers, GL_RGBA32UI}, {floats, GL_RGBA32F}}) {
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, format, 1, 1, GL_TRUE);
  }
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D_MULTISAMPLE, integers, 0);
  glClearBufferuiv(GL_COLOR, 0, bits.s);
  glDeleteFramebuffers(1, &framebuffer);
  glCopyImageSubData(integers, GL_TEXTURE_2D_MULTISAMPLE, 0, 0, 0, 0, floats, GL_TEXTURE_2D_MULTISAMPLE, 0, 0, 0, 0, 1,
                     1, 1);
  ASSERT_EQ(glGetError(), GL_NO_ERROR);

  ASSERT_EQ(build(R"(kernel void run(read_only image2d_msaa_t image, global float4* answer) {
    *answer = read_imagef(image, (int2)(0, 0), 3);
  })"),
            CL_SUCCESS)
      << log();
  cl_mem image = keep(clCreateFromGLTexture(context, CL_MEM_READ_ONLY, GL_TEXTURE_2D_MULTISAMPLE, 0, floats, nullptr));
  EXPECT_THAT(answer_for<cl_uint4>(image).s, testing::ElementsAreArray(bits.s));
}

TEST_F(StandIn, FormatThatTheBaseLacksIsPutDownToIt) {
  cl_int error = CL_SUCCESS;
  cl_mem image = nullptr;
  const std::string said = stderr_of([&] { image = share_new_texture(GL_SRGB8_ALPHA8, &error); });
  if (image) {
    keep(image);
    GTEST_SKIP() << "this base has CL_sRGBA";
  }
  EXPECT_EQ(error, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_THAT(said, testing::AllOf(HasSubstr("the base ("), HasSubstr("CL_sRGBA"), HasSubstr("rusticl")));
}

TEST_F(StandIn, FormatOutsideTheTableIsNotPutDownToTheBase) {
  cl_int error = CL_SUCCESS;
  EXPECT_EQ(stderr_of([&] { share_new_texture(GL_RGB10_A2, &error); }), "");
  EXPECT_EQ(error, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
}

}  // namespace
}  // namespace clgl::reference::tests
