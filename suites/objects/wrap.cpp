// What clCreateFromGLBuffer, clCreateFromGLTexture and clCreateFromGLRenderbuffer have in common.

#include "support/shared_object.hpp"

namespace clgl {
namespace {

Cases<cl_mem_flags> foreign_flags() {
  return {{"use_host_ptr", CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR},
          {"alloc_host_ptr", CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR},
          {"copy_host_ptr", CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR},
          {"host_no_access", CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS},
          {"unassigned_bit", CL_MEM_READ_WRITE | cl_mem_flags{1} << 20}};
}

Cases<cl_mem_flags> contradictory_flags() {
  return {{"read_and_write_only", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY},
          {"read_only_and_read_write", CL_MEM_READ_ONLY | CL_MEM_READ_WRITE},
          {"write_only_and_read_write", CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE}};
}

Cases<ObjectKind> kinds_covering(const char* buffer, const char* texture, const char* renderbuffer) {
  return object_kinds(covers(buffer), covers(texture), covers(renderbuffer));
}

}  // namespace

using Wrap = SharingTest;

CLGL_TEST_P(Wrap, TakesEachAccessFlag, cross(kinds_covering("BUF-02", "TEX-19", "RB-04"), access_flags())) {
  const SharedObject object(compute(), param.first, Seed::first, param.second);
  acquire({object}).release();
  EXPECT_BYTES(object.read_in_gl(), object.content());
}

CLGL_TEST_P(Wrap, ReportsWhatWasAskedFor, cross(kinds_covering("BUF-05", "TEX-18", "RB-03"), access_flags())) {
  const auto [kind, flags] = param;
  const SharedObject object(compute(), kind, Seed::first, flags);
  const cl_mem_object_type type = kind == ObjectKind::buffer ? CL_MEM_OBJECT_BUFFER : CL_MEM_OBJECT_IMAGE2D;
  EXPECT_EQ(info<cl_mem_object_type>(object, CL_MEM_TYPE), type) << cl_names("CL_MEM_TYPE");
  EXPECT_TRUE(info<cl_context>(object, CL_MEM_CONTEXT) == context());
  EXPECT_EQ(info<cl_mem_flags>(object, CL_MEM_FLAGS) & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE),
            flags)
      << cl_names("the access in CL_MEM_FLAGS", "cl_mem_flags");
}

CLGL_TEST_P(Wrap, NeedsNoErrorCode, kinds_covering("BUF-13", "TEX-37", "RB-15")) {
  const GlObject object(param);
  EXPECT_TRUE(cl::Memory::adopt(object.create_from(context(), CL_MEM_READ_WRITE, object.name(), nullptr)));
  EXPECT_FALSE(cl::Memory::adopt(object.create_from(context(), CL_MEM_READ_WRITE, 0, nullptr)));
}

CLGL_TEST_P(Wrap, RejectsANullContext, kinds_covering("BUF-14", "TEX-38", "RB-16")) {
  const GlObject object(param);
  EXPECT_CL_ERROR(object.create_from(nullptr, CL_MEM_READ_WRITE, object.name(), errcode()), CL_INVALID_CONTEXT);
}

CLGL_TEST_P(Wrap, RejectsAnOrdinaryContext, kinds_covering("BUF-15", "TEX-39", "RB-17")) {
  const GlObject object(param);
  EXPECT_CL_ERROR(object.create_from(plain().context(), CL_MEM_READ_WRITE, object.name(), errcode()),
                  CL_INVALID_CONTEXT, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

CLGL_TEST_P(Wrap, RejectsOtherFlags, cross(kinds_covering("BUF-16", "TEX-40", "RB-18"), foreign_flags())) {
  const GlObject object(param.first);
  EXPECT_CL_ERROR(object.create_from(context(), param.second, object.name(), errcode()), CL_INVALID_VALUE);
}

CLGL_TEST_P(Wrap, RejectsTwoAccessFlags, cross(kinds_covering("BUF-17", "TEX-40", "RB-18"), contradictory_flags())) {
  const GlObject object(param.first);
  EXPECT_CL_ERROR(object.create_from(context(), param.second, object.name(), errcode()), CL_INVALID_VALUE);
}

CLGL_TEST_P(Wrap, WithNoFlags, object_kinds(observes("BUF-18"), observes("TEX-50"), observes("TEX-50"))) {
  const GlObject object(param);
  observe(object.create_from(context(), 0, object.name(), errcode()));
}

CLGL_TEST_P(Wrap, RejectsNameZero, kinds_covering("BUF-19", "TEX-43", "RB-19")) {
  const GlObject bound(param);
  EXPECT_CL_ERROR(bound.create_from(context(), CL_MEM_READ_WRITE, 0, errcode()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST_P(Wrap, RejectsAnUnusedName, kinds_covering("BUF-20", "TEX-44", "RB-19")) {
  const GlObject object(param);
  EXPECT_CL_ERROR(object.create_from(context(), CL_MEM_READ_WRITE, object.name() + 100000, errcode()),
                  CL_INVALID_GL_OBJECT);
  if (param == ObjectKind::buffer) return;  // BufferErrors.NeverBound does the rest for buffers
  const gl::Object never_bound(param == ObjectKind::texture ? gl::Kind::texture : gl::Kind::renderbuffer);
  glFinish();
  EXPECT_CL_ERROR(object.create_from(context(), CL_MEM_READ_WRITE, never_bound.name(), errcode()),
                  CL_INVALID_GL_OBJECT);
}

CLGL_TEST_P(Wrap, RejectsADeletedName, kinds_covering("BUF-20", "TEX-44", "RB-19")) {
  GlObject object(param);
  const GLuint name = object.name();
  object.delete_in_gl();
  glFinish();
  EXPECT_CL_ERROR(object.create_from(context(), CL_MEM_READ_WRITE, name, errcode()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST_P(Wrap, WorksAfterARefusal, kinds_covering("BUF-01", "TEX-04", "RB-01"), time_limit(20)) {
  EXPECT_FALSE(cl::Memory::adopt(GlObject(param).create_from(context(), CL_MEM_READ_WRITE, 0, errcode())));
  const SharedObject object(compute(), param);
  const auto held = acquire({object});
  EXPECT_BYTES(object.read_in_cl(), object.content());
}

}  // namespace clgl
