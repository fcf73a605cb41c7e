// Each sharing function is there, and works by both ways to look it up: the loader's export and the platform's address.
// Khronos's loader gives all the addresses itself, and ocl-icd only those that end in KHR. So whether a driver seems to
// have the others depends on the loader, and is only recorded.

#include "support/events.hpp"
#include "support/gl_properties.hpp"
#include "support/shared_object.hpp"

namespace clgl {
namespace {

Cases<const char*> sharing_functions() {
  Cases<const char*> cases{{clCreateEventFromGLsyncKHR.name, clCreateEventFromGLsyncKHR.name, covers("VER-27")}};
  for (const char* name : {clGetGLContextInfoKHR.name, clCreateFromGLBuffer.name, clCreateFromGLTexture.name,
                           clCreateFromGLRenderbuffer.name, clGetGLObjectInfo.name, clGetGLTextureInfo.name,
                           clEnqueueAcquireGLObjects.name, clEnqueueReleaseGLObjects.name}) {
    cases.push_back({name, name, observes("VER-26")});
  }
  return cases;
}

enum class Lookup { exported, address };

Cases<Lookup> lookups(const char* address_rule = "VER-26") {
  return {{"exported", Lookup::exported},
          {"address", Lookup::address,
           combined({cites(address_rule), needs(need::cl(1, 2)), khr_rules(), not_on({Winsys::cgl})})}};
}

}  // namespace

using Address = ClTest;

CLGL_TEST_P(Address, IsGiven, sharing_functions(), khr_rules()) {
  if (!notes::in_c(clGetExtensionFunctionAddressForPlatform(platform(), param) != nullptr,
                   "$clGetExtensionFunctionAddressForPlatform != NULL"))
    ADD_FAILURE() << param << " has no address";
}

struct EntryPoint : SharingTest {
  template <class Function>
  Function by(Lookup lookup, Function function) {
    if (lookup == Lookup::exported) return function;
    if (clGetExtensionFunctionAddressForPlatform(platform(), function.name) == nullptr)
      skip(std::string(function.name) + " has no address with this ICD loader");
    return function.via(platform());
  }

  void expect_content(SharedObject& object, cl_mem wrapped) {
    object.memory = created(wrapped);
    const auto held = acquire({object});
    EXPECT_BYTES(object.read_in_cl(), object.content());
  }
};

CLGL_TEST_P(EntryPoint, CreateFromGlBuffer, lookups(), covers("BUF-01")) {
  SharedObject object(compute(), ObjectKind::buffer);
  object.memory = {};
  expect_content(object, by(param, clCreateFromGLBuffer)(context(), CL_MEM_READ_WRITE, object.name(), errcode()));
}

CLGL_TEST_P(EntryPoint, CreateFromGlTexture, lookups(), covers("TEX-04")) {
  SharedObject object(compute(), ObjectKind::texture);
  object.memory = {};
  expect_content(object, by(param, clCreateFromGLTexture)(context(), CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, object.name(),
                                                          errcode()));
}

CLGL_TEST_P(EntryPoint, CreateFromGlRenderbuffer, lookups(), covers("RB-01")) {
  SharedObject object(compute(), ObjectKind::renderbuffer);
  object.memory = {};
  expect_content(object, by(param, clCreateFromGLRenderbuffer)(context(), CL_MEM_READ_WRITE, object.name(), errcode()));
}

CLGL_TEST_P(EntryPoint, AcquireAndRelease, lookups(), covers("ACQ-01", "ACQ-17")) {
  const SharedObject object(compute(), ObjectKind::buffer);
  const auto release = by(param, clEnqueueReleaseGLObjects);  // first, so that a skip leaves nothing acquired
  ASSERT_CL_SUCCESS(by(param, clEnqueueAcquireGLObjects)(queue(), 1, object.address(), 0, nullptr, nullptr));
  object.add_in_cl(1);
  checking("ACQ-17");
  ASSERT_CL_SUCCESS(release(queue(), 1, object.address(), 0, nullptr, nullptr));
  finish();
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

CLGL_TEST_P(EntryPoint, GetGlObjectInfo, lookups(), covers("INFO-10")) {
  const SharedObject object(compute(), ObjectKind::buffer);
  cl_GLuint name = 0;
  ASSERT_CL_SUCCESS(by(param, clGetGLObjectInfo)(object, nullptr, &name));
  EXPECT_EQ(name, object.name());
}

CLGL_TEST_P(EntryPoint, GetGlTextureInfo, lookups(), covers("INFO-14")) {
  const SharedObject object(compute(), ObjectKind::texture);
  cl_GLenum target = 0;
  ASSERT_CL_SUCCESS(by(param, clGetGLTextureInfo)(object, CL_GL_TEXTURE_TARGET, sizeof target, &target, nullptr));
  EXPECT_EQ(target, GLenum{GL_TEXTURE_2D}) << gl_names("CL_GL_TEXTURE_TARGET");
}

CLGL_TEST_P(EntryPoint, GetGlContextInfo, lookups(), covers("INFO-25"), has_context_and_display()) {
  std::array<cl_device_id, 64> devices{};
  std::size_t size = sizeof devices;  // so that an entry point that does nothing is not taken for an empty answer
  ASSERT_CL_SUCCESS(by(param, clGetGLContextInfoKHR)(gl_properties(), CL_DEVICES_FOR_GL_CONTEXT_KHR, sizeof devices,
                                                     devices.data(), &size));
  if (size == 0) skip("no device is named for the GL context");
  EXPECT_EQ(std::count(devices.begin(), devices.end(), device()), 1);
}

CLGL_TEST_P(EntryPoint, CreateEventFromGlSync, lookups("VER-27"), covers("SYNC-11")) {
  const gl::Fence fence;
  expect_to_complete(created(by(param, clCreateEventFromGLsyncKHR)(context(), fence, errcode())));
}

}  // namespace clgl
