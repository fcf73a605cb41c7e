#include <gtest/gtest.h>

#include "khronos/signatures.hpp"
#include "khronos/values.hpp"

namespace clgl::khronos {
namespace {

// The numbers are the registries'.
TEST(KhronosNames, OfValues) {
  EXPECT_EQ(cl_value_name(0x10C1), "CL_sRGBA");
  EXPECT_EQ(cl_value_name(0x7fff), "0x7fff");
  EXPECT_EQ(cl_value_name("cl_bool", 1), "CL_TRUE");
  EXPECT_EQ(cl_value_name("cl_mem_flags", 4 | 8 | 1 << 20), "CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | 0x100000");
  EXPECT_EQ(cl_value_name("cl_mem_flags", 0), "0");
  EXPECT_EQ(cl_value_name(error_code, -1000), "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR");
  EXPECT_EQ(cl_value_name(error_code, -9999), "-9999");
  EXPECT_EQ(cl_value_name(execution_status, 2), "CL_SUBMITTED");
  EXPECT_EQ(gl_value_name(34072), "GL_TEXTURE_CUBE_MAP_NEGATIVE_Y");
  EXPECT_EQ(gl_value_name(4), "GL_TRIANGLES");
  EXPECT_EQ(gl_bit_names("GL_MAP_*_BIT", 3), "GL_MAP_READ_BIT | GL_MAP_WRITE_BIT");
}

TEST(KhronosNames, OfParameters) {
  const auto* create = signature_of("clCreateContext");
  ASSERT_NE(create, nullptr);
  ASSERT_EQ(create->parameters.size(), 6U);
  EXPECT_EQ(create->result, "cl_context");
  EXPECT_EQ(create->parameters[2].type, "const cl_device_id*");
  EXPECT_EQ(create->parameters[3].name, "pfn_notify");
  EXPECT_TRUE(signature_of("glFinish")->parameters.empty());
  EXPECT_EQ(signature_of("glBegin"), nullptr);
}

}  // namespace
}  // namespace clgl::khronos
