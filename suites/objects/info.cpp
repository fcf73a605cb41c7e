// clGetGLObjectInfo, and what clGetGLTextureInfo must refuse.

#include "support/creation.hpp"
#include "support/shared_object.hpp"

namespace clgl {
namespace {

Cases<cl_gl_texture_info> texture_queries() {
  return {{"target", CL_GL_TEXTURE_TARGET}, {"level", CL_GL_MIPMAP_LEVEL}};
}

}  // namespace

struct ObjectInfo : SharingTest {
  cl_gl_object_type type = 0;
  cl_GLuint name = 0;
};

CLGL_TEST(ObjectInfo, OfABuffer, covers("INFO-01", "INFO-10")) {
  const SharedObject first(compute(), ObjectKind::buffer);
  const SharedObject second(compute(), ObjectKind::buffer);
  for (const auto* object : {&first, &second}) {
    checking("INFO-01");
    ASSERT_CL_SUCCESS(clGetGLObjectInfo(*object, &type, &name));
    EXPECT_EQ(type, cl_gl_object_type{CL_GL_OBJECT_BUFFER}) << cl_names("the GL object's type");
    checking("INFO-10");
    EXPECT_EQ(name, object->name());
  }
}

CLGL_TEST_P(ObjectInfo, LeavesOutEitherAnswer, object_kinds(), covers("INFO-11")) {
  const SharedObject object(compute(), param);
  ASSERT_CL_SUCCESS(clGetGLObjectInfo(object, &type, nullptr));
  ASSERT_CL_SUCCESS(clGetGLObjectInfo(object, nullptr, &name));
  EXPECT_CL_SUCCESS(clGetGLObjectInfo(object, nullptr, nullptr));
  EXPECT_NE(type, 0U);
  EXPECT_EQ(name, object.name());
}

CLGL_TEST(ObjectInfo, RejectsNull, covers("INFO-12")) {
  EXPECT_CL_ERROR(clGetGLObjectInfo(nullptr, &type, &name), CL_INVALID_MEM_OBJECT);
}

CLGL_TEST(ObjectInfo, RejectsAnOrdinaryObject, covers("INFO-13")) {
  EXPECT_CL_ERROR(clGetGLObjectInfo(make_buffer(64), &type, &name), CL_INVALID_GL_OBJECT);
}

struct TextureInfo : SharingTest {
  SharedObject texture() { return {compute(), ObjectKind::texture}; }
  cl_int ask(cl_mem memory, cl_gl_texture_info query = CL_GL_TEXTURE_TARGET) {
    return clGetGLTextureInfo(memory, query, sizeof room, room.data(), &size);
  }

  void expect_no_texture(cl_mem memory) {
    for (const auto& query : texture_queries()) EXPECT_CL_ERROR(ask(memory, query.value), CL_INVALID_GL_OBJECT);
  }

  std::array<cl_uint, 4> room{};
  std::size_t size = 0;
};

CLGL_TEST_P(TextureInfo, TakesFourBytes, texture_queries(), covers("INFO-18")) {
  ASSERT_CL_SUCCESS(ask(texture(), param));
  EXPECT_EQ(size, 4U);
  EXPECT_EQ(room[1], 0U);
}

CLGL_TEST(TextureInfo, SizeAlone, observes("INFO-18")) {
  if (observe(clGetGLTextureInfo(texture(), CL_GL_TEXTURE_TARGET, 0, nullptr, &size)))
    observe(fmt::format("the size is {}", size));
}

CLGL_TEST(TextureInfo, RejectsNull, covers("INFO-19")) { EXPECT_CL_ERROR(ask(nullptr), CL_INVALID_MEM_OBJECT); }

CLGL_TEST(TextureInfo, RejectsAnOrdinaryImage, covers("INFO-20")) {
  expect_no_texture(make_image(compute(), CL_MEM_OBJECT_IMAGE2D, noise(format_named("rgba8"), {4, 4})));
}

CLGL_TEST(TextureInfo, RejectsASharedBuffer, covers("INFO-20")) {
  expect_no_texture(SharedObject(compute(), ObjectKind::buffer));
}

CLGL_TEST(TextureInfo, RejectsARenderbuffer, covers("INFO-20")) {
  expect_no_texture(SharedObject(compute(), ObjectKind::renderbuffer));
}

CLGL_TEST(TextureInfo, RejectsAnUnknownQuery, covers("INFO-21")) {
  EXPECT_CL_ERROR(ask(texture(), unknown_name), CL_INVALID_VALUE);
}

CLGL_TEST_P(TextureInfo, RejectsTooLittleRoom, texture_queries(), covers("INFO-22")) {
  EXPECT_CL_ERROR(clGetGLTextureInfo(texture(), param, 3, room.data(), nullptr), CL_INVALID_VALUE);
}

CLGL_TEST(TextureInfo, RejectsNowhereToAnswer, covers("INFO-23")) {
  EXPECT_CL_ERROR(clGetGLTextureInfo(texture(), CL_GL_TEXTURE_TARGET, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

}  // namespace clgl
