#pragma once

#include "fixture/test.hpp"

namespace clgl {

struct Buffer : SharingTest {
  void expect_round_trip(const gl::Buffer& buffer, const Bytes& content, cl_mem shared) {
    auto held = acquire({shared});
    compute().add_by_kernel(shared, 1);
    held.release();
    checking("BUF-07");
    EXPECT_BYTES(buffer, plus(content, 1));
  }

  const Bytes before = noise(4099);
};

}  // namespace clgl
