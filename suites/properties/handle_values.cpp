// clgl's own property list: it carries each handle by value, with all its bits, under the right name.

#include <bit>

#include "fixture/test.hpp"

namespace clgl {
namespace {

struct OpaqueDisplay;
static_assert(std::is_constructible_v<cl::NativeHandle, OpaqueDisplay*>);
static_assert(!std::is_constructible_v<cl::NativeHandle, OpaqueDisplay**>, "the address of a handle");
static_assert(!std::is_constructible_v<cl::NativeHandle, void**>, "the address of a handle");
static_assert(!std::is_constructible_v<cl::NativeHandle, std::uintptr_t*>, "the address of a handle");
static_assert(sizeof(void*) == 4 || !std::is_constructible_v<cl::NativeHandle, std::uint32_t>, "half a handle");

Cases<std::uintptr_t> handle_patterns() {
  constexpr std::uintptr_t ones = ~std::uintptr_t{0};
  // The first is a valid Windows device context, as a binding once received it.
  return {{"sign_extended", static_cast<std::uintptr_t>(18446744072971422270ULL)},
          {"bit_31", 0x80000000},
          {"top_bit", ~(ones >> 1)},
          {"all_but_top_bit", ones >> 1},
          {"all_ones", ones},
          {"alternating", ones / 3}};
}

}  // namespace

using PropertyList = ClTest;

CLGL_TEST_P(PropertyList, KeepsEachBitOfAHandle, handle_patterns(), cites("PROP-28", "PROP-33")) {
  const auto stored = [](cl::NativeHandle handle) {
    return std::bit_cast<std::uintptr_t>(cl::Properties().wgl(nullptr, handle).value_of(CL_WGL_HDC_KHR));
  };
  EXPECT_EQ(stored(param), param);
  EXPECT_EQ(stored(std::bit_cast<std::intptr_t>(param)), param);
  EXPECT_EQ(stored(std::bit_cast<void*>(param)), param);
  EXPECT_EQ(stored(std::bit_cast<OpaqueDisplay*>(param)), param);
}

// The numbers are the registry's, so that a wrong constant cannot cancel out.
CLGL_TEST(PropertyList, UsesEachWindowSystemsNames, cites("PROP-25", "PROP-26", "PROP-27", "PROP-28", "PROP-29")) {
  using List = std::vector<cl_context_properties>;
  const std::intptr_t first = 11;
  const std::intptr_t second = 22;
  EXPECT_EQ(cl::Properties().glx(first, second).list(), (List{0x2008, 11, 0x200A, 22, 0}));
  EXPECT_EQ(cl::Properties().egl(first, second).list(), (List{0x2008, 11, 0x2009, 22, 0}));
  EXPECT_EQ(cl::Properties().wgl(first, second).list(), (List{0x2008, 11, 0x200B, 22, 0}));
  EXPECT_EQ(cl::Properties().cgl(first).list(), (List{0x200C, 11, 0}));
  EXPECT_EQ(cl::Properties().cgl_apple(first).list(), (List{0x10000000, 11, 0}));
}

}  // namespace clgl
