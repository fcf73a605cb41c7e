// Handles that pass, as integers, into and out of a separately built C library.

#include "cl/library.hpp"
#include "handles/foreign/foreign.h"
#include "support/callbacks.hpp"
#include "support/shared_object.hpp"

#define FOREIGN(function) foreign_library().find<decltype(function)>(#function)

namespace clgl {
namespace {

const cl::Library& foreign_library() {
  static const cl::Library library(module_path("clgl-foreign").string());
  notes::lose_track("another library makes some of its calls");
  return library;
}

Bytes inverted(Bytes bytes) {
  for (auto& byte : bytes) byte = ~byte;
  return bytes;
}

}  // namespace

struct Foreign : ClTest {
  static Traits traits() { return needs(need::cl(1, 1)); }
  Callbacks callbacks;
};

CLGL_TEST(Foreign, UsesOurHandles, covers("HND-03", "HND-04"), cites("HND-05")) {
  const auto buffer = make_buffer(noise(256));
  std::uint32_t devices = 0;
  checking("HND-03");
  ASSERT_EQ(FOREIGN(foreign_count_devices)(cl::Context::borrow(context()).as_integer(), &devices), CL_SUCCESS)
      << code_names("the other library's answer");
  EXPECT_EQ(devices, 1U);
  checking("HND-04");
  ASSERT_EQ(FOREIGN(foreign_invert_bytes)(cl::Queue::borrow(queue()).as_integer(), buffer.as_integer()), CL_SUCCESS)
      << code_names("the other library's answer");
  EXPECT_BYTES(read(buffer), inverted(noise(256)));
}

CLGL_TEST(Foreign, GetsTheHandleAndNotItsAddress, cites("HND-20")) {
  const auto buffer = make_buffer(64);
  EXPECT_EQ(buffer.as_integer(), reinterpret_cast<std::intptr_t>(buffer.get()));
  EXPECT_NE(buffer.as_integer(), reinterpret_cast<std::intptr_t>(buffer.address()));
  EXPECT_EQ(cl::Memory::borrow_integer(buffer.as_integer()).get(), buffer.get());
}

CLGL_TEST(Foreign, KeepsWhatWeOnlyBorrow, covers("HND-05")) {
  const std::intptr_t theirs = FOREIGN(foreign_make_buffer)(cl::Context::borrow(context()).as_integer(), 64);
  ASSERT_NE(theirs, 0);
  callbacks.on_deletion(cl::Memory::borrow_integer(theirs));
  ASSERT_TRUE(callbacks.so_far().empty()) << "the buffer was deleted while its owner still held it";
  ASSERT_EQ(FOREIGN(foreign_release_buffer)(theirs), CL_SUCCESS) << code_names("the other library's answer");
  EXPECT_EQ(callbacks.await(1).size(), 1U);
}

CLGL_TEST(Foreign, LosesWhatWeAdopt, covers("HND-01")) {
  const std::intptr_t theirs = FOREIGN(foreign_make_buffer)(cl::Context::borrow(context()).as_integer(), 64);
  ASSERT_NE(theirs, 0);
  callbacks.on_deletion(cl::Memory::adopt_integer(theirs));
  EXPECT_EQ(callbacks.await(1).size(), 1U);
}

CLGL_TEST(Foreign, KeepsWhatItRetains, covers("HND-05")) {
  auto ours = make_buffer(64);
  const std::intptr_t lent = ours.as_integer();
  callbacks.on_deletion(ours);
  ASSERT_EQ(FOREIGN(foreign_retain_buffer)(lent), CL_SUCCESS) << code_names("the other library's answer");
  ours = {};
  ASSERT_TRUE(callbacks.so_far().empty()) << "the buffer was deleted while it was still retained";
  ASSERT_EQ(FOREIGN(foreign_release_buffer)(lent), CL_SUCCESS) << code_names("the other library's answer");
  EXPECT_EQ(callbacks.await(1).size(), 1U);
}

CLGL_TEST(Foreign, GivenTheAddressOfAHandle, observes("HND-20"), may_hang()) {
  const auto held = cl::Context::borrow(context());
  std::uint32_t devices = 0;
  observe("clGetContextInfo gave " +
          cl::error_name(FOREIGN(foreign_count_devices)(reinterpret_cast<std::intptr_t>(held.address()), &devices)));
}

using ForeignShared = SharingTest;

CLGL_TEST(ForeignShared, WritesAGlBuffer, covers("BUF-10"), cites("HND-31")) {
  const SharedObject object(compute(), ObjectKind::buffer);
  auto held = acquire({object});
  ASSERT_EQ(FOREIGN(foreign_invert_bytes)(cl::Queue::borrow(queue()).as_integer(), object.memory.as_integer()),
            CL_SUCCESS)
      << code_names("the other library's answer");
  held.release();
  EXPECT_BYTES(object.read_in_gl(), inverted(object.content()));
}

}  // namespace clgl
