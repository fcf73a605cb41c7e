// The bytes of a shared buffer, in both directions.

#include "buffer/buffer_test.hpp"
#include "support/shared_object.hpp"

namespace clgl {
namespace {

Cases<std::size_t> buffer_sizes() {
  return numbers({1, 2, 3, 15, 16, 17, 255, 1021, 4096, 4097, 65537, 1 << 20, 1920 * 1080 * 4 + 1});
}

Cases<GLenum> buffer_targets() {
  return {{"elements", GL_ELEMENT_ARRAY_BUFFER},
          {"pixel_pack", GL_PIXEL_PACK_BUFFER},
          {"pixel_unpack", GL_PIXEL_UNPACK_BUFFER},
          {"uniform", GL_UNIFORM_BUFFER}};
}

}  // namespace

CLGL_TEST_P(Buffer, GlToKernel, buffer_sizes(), covers("BUF-01", "BUF-04", "BUF-06"), cites("SYNC-01"), on_each_route(),
            shares_buffers()) {
  const auto buffer = route().make_buffer(noise(param));
  const auto shared = share(buffer, CL_MEM_READ_ONLY);
  checking("BUF-04");
  ASSERT_EQ(size_of(shared), param);
  checking("BUF-06");
  auto held = acquire({shared});
  EXPECT_BYTES(compute().read_by_kernel(shared), noise(param));
  held.release();
  EXPECT_BYTES(buffer, noise(param));
}

CLGL_TEST_P(Buffer, KernelToGl, buffer_sizes(), covers("BUF-03", "BUF-07"), cites("SYNC-03"), on_each_route(),
            shares_buffers()) {
  const auto buffer = route().make_buffer(param);
  const auto shared = share(buffer, CL_MEM_WRITE_ONLY);
  checking("BUF-07");
  auto held = acquire({shared});
  compute().write_by_kernel(shared, noise(param));
  held.release();
  EXPECT_BYTES(buffer, noise(param));
}

CLGL_TEST_P(Buffer, IsBoundToAnyTarget, buffer_targets(), covers("BUF-06", "BUF-07"), on_each_route(),
            shares_buffers()) {
  const gl::Object vertex_array(gl::Kind::vertex_array);
  glBindVertexArray(vertex_array.name());
  const auto buffer = route().make_buffer(before);
  const gl::Buffer decoy(noise(77, Seed::third));
  glBindBuffer(param, buffer.name());
  expect_round_trip(buffer, before, share(buffer));
  EXPECT_BYTES(decoy, noise(77, Seed::third));
}

CLGL_TEST(Buffer, ShowsGlsChangesAtTheNextAcquire, covers("BUF-08"), on_each_route(), shares_buffers()) {
  const auto buffer = route().make_buffer(before);
  const auto shared = share(buffer, CL_MEM_READ_ONLY);
  Bytes expected = before;
  for (std::size_t cycle = 0; cycle < 5; ++cycle) {
    const Bytes patch = noise(301, nth_seed(cycle));
    buffer.write(patch, 701 * cycle);
    const auto held = acquire({shared});
    ASSERT_BYTES(compute().read_by_kernel(shared), expected = overwritten(expected, 701 * cycle, patch));
  }
}

CLGL_TEST(Buffer, KeepsWhatAKernelDoesNotTouch, covers("BUF-09"), on_each_route(), shares_buffers()) {
  const auto buffer = route().make_buffer(before);
  const auto shared = share(buffer);
  auto held = acquire({shared});
  compute().write_by_kernel(shared, noise(1001, Seed::second));
  held.release();
  EXPECT_BYTES(buffer, overwritten(before, 0, noise(1001, Seed::second)));
}

// The flags restrict kernels, and not the host's commands.
CLGL_TEST_P(Buffer, IsReadAndWrittenByTheHost, access_flags(), covers("BUF-10"), on_each_route(), shares_buffers()) {
  const auto buffer = route().make_buffer(before);
  const auto shared = share(buffer, param);
  const Bytes patch = noise(1001, Seed::second);
  auto held = acquire({shared});
  EXPECT_BYTES(read(shared), before);
  ASSERT_CL_SUCCESS(
      clEnqueueWriteBuffer(queue(), shared, CL_FALSE, 77, patch.size(), patch.data(), 0, nullptr, nullptr));
  held.release();
  EXPECT_BYTES(buffer, overwritten(before, 77, patch));
}

CLGL_TEST(Buffer, IsCopiedToAnother, covers("BUF-10"), on_each_route(), shares_buffers()) {
  const SharedObject from(compute(), ObjectKind::buffer, Seed::first);
  const SharedObject to(compute(), ObjectKind::buffer, Seed::second);
  auto held = acquire({from, to});
  ASSERT_CL_SUCCESS(clEnqueueCopyBuffer(queue(), from, to, 13, 501, 2003, 0, nullptr, nullptr));
  held.release();
  EXPECT_BYTES(to.read_in_gl(), overwritten(to.content(), 501, slice(from.content(), 13, 2003)));
  EXPECT_BYTES(from.read_in_gl(), from.content());
}

CLGL_TEST(Buffer, IsMapped, covers("BUF-10"), on_each_route(), shares_buffers()) {
  const auto buffer = route().make_buffer(before);
  const auto shared = share(buffer);
  const Bytes patch = noise(1001, Seed::second);
  auto held = acquire({shared});
  auto* mapped = static_cast<std::byte*>(clEnqueueMapBuffer(queue(), shared, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 130,
                                                            patch.size(), 0, nullptr, nullptr, errcode()));
  check(cl::last_errcode());
  EXPECT_BYTES(Bytes(mapped, mapped + patch.size()), slice(before, 130, patch.size()));
  std::copy(patch.begin(), patch.end(), mapped);
  ASSERT_CL_SUCCESS(clEnqueueUnmapMemObject(queue(), shared, mapped, 0, nullptr, nullptr));
  held.release();
  EXPECT_BYTES(buffer, overwritten(before, 130, patch));
}

CLGL_TEST_P(Buffer, HasSubBuffers, numbers({0, 1, 3}), covers("BUF-11"), on_each_route(), shares_buffers()) {
  const cl_buffer_region region{param * info<cl_uint>(device(), CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 301};
  const Bytes whole = noise(region.origin + 1000);
  const auto buffer = route().make_buffer(whole);
  const auto shared = share(buffer);
  auto held = acquire({shared});
  const auto part =
      created(clCreateSubBuffer(shared, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, errcode()));
  compute().add_by_kernel(part, 1);
  held.release();
  EXPECT_BYTES(buffer, overwritten(whole, region.origin, plus(slice(whole, region.origin, region.size), 1)));
}

CLGL_TEST(Buffer, BacksAnImage, covers("BUF-12"), needs(need::images()), on_each_route(), shares_buffers()) {
  const Texels texels = noise(format_named("rgba8ui"), {257});
  const auto buffer = route().make_buffer(texels.bytes());
  const auto shared = share(buffer);
  const auto held = acquire({shared});
  const cl_image_format format = texels.format().cl_format();
  cl_image_desc description{CL_MEM_OBJECT_IMAGE1D_BUFFER, texels.extent().width};
  description.buffer = shared;
  const auto image = created(clCreateImage(context(), CL_MEM_READ_ONLY, &format, &description, nullptr, errcode()));
  EXPECT_TEXELS(read_by_kernel(compute(), image, texels.format()), texels);
}

CLGL_TEST(Buffer, WrappedTwice, observes("BUF-24"), may_hang()) {
  const auto buffer = route().make_buffer(before);
  const auto first = share(buffer);
  const auto second = share(buffer);
  expect_round_trip(buffer, before, first);
  expect_round_trip(buffer, plus(before, 1), second);
}

}  // namespace clgl
