// Filling ordinary images.

#include "fill/fill_test.hpp"
#include "support/boxes.hpp"
#include "support/events.hpp"
#include "support/shared_object.hpp"

namespace clgl {
namespace {

Cases<std::pair<FillBy, const Format*>> fills_of_each_format() {
  Cases<std::pair<FillBy, const Format*>> cases;
  for (const auto& format : colour_formats()) {
    if (format.packed_order != GL_NONE) continue;
    for (auto& each : cross(both_fills(format.is_integer() ? "FILL-22" : "FILL-21"),
                            Cases<const Format*>{{std::string(format.name), &format}})) {
      // Any device that has sRGB fills it, but only some let a kernel write it.
      if (format.encoding == Encoding::srgb && each.value.first != FillBy::native)
        each.traits.needs.push_back(need::extension("cl_khr_srgb_image_writes"));
      cases.push_back(std::move(each));
    }
  }
  return cases;
}

}  // namespace

struct FillImage : ClTest {
  static Traits traits() { return needs(need::images()); }

  void expect_fill(FillBy way, const Target& target, const Format& format, Extent wanted, bool whole = false,
                   cl_mem_flags flags = CL_MEM_READ_WRITE) {
    if (!supports_format(compute(), target.image_type, format.cl_format())) skip("the device has no such image format");
    const Texels before = noise(format, target.fit(wanted));
    const auto image = make_image(compute(), target.image_type, before, flags);
    const cl::Box box = whole ? before.extent().box() : inner_box(before.extent());
    // The fallback's scratch image may reuse memory in which an earlier test left its colour.
    const Texels colour =
        way == FillBy::kernel ? some_colour(format, nth_seed(format.internal_format)) : some_colour(format);
    fill_image(compute(), way, image, colour.colour(0), box);
    const Texels seen = read_by_host(compute(), image, format);
    const Texels expected = with_box_filled(before, box, colour);
    const bool only_the_rest_is_wrong =
        seen.bytes() != expected.bytes() && seen.bytes() == with_box_filled(seen, box, colour).bytes();
    if (only_the_rest_is_wrong) checking("FILL-20");
    EXPECT_TEXELS(seen, expected);
  }

  cl::Event copy_to_buffer(cl_command_queue on, cl_mem image, cl_mem buffer, cl::WaitList after = {}) {
    const auto [origin, region] = extent_of(image).box();
    cl::Event copied;
    check(clEnqueueCopyImageToBuffer(on, image, buffer, origin.data(), region.data(), 0,
                                     static_cast<cl_uint>(after.size()), cl::list_or_null(after), copied.receive()));
    return copied;
  }

  // Of a format that GL has no name for.
  cl::Memory make_one_texel(cl_image_format format) {
    if (!supports_format(compute(), CL_MEM_OBJECT_IMAGE2D, format)) skip("the device has no such image format");
    return created(clCreateImage2D(context(), CL_MEM_READ_WRITE, &format, 1, 1, 0, nullptr, errcode()));
  }

  template <class Texel>
  Texel read_one_texel(cl_mem image) {
    Texel texel{};
    check(clEnqueueReadImage(queue(), image, CL_TRUE, one.origin.data(), one.region.data(), 0, 0, &texel, 0, nullptr,
                             nullptr));
    return texel;
  }

  const cl::Box one{};
  const Format& rgba8 = format_named("rgba8");
  const Target& flat = target_named("2d");
};

CLGL_TEST_P(FillImage, ReachesEachPixel, cross(fill_ways("FILL-19"), image_types())) {
  expect_fill(param.first, *param.second, rgba8, {19, 13, 5}, true);
}

CLGL_TEST_P(FillImage, LeavesTheRestAlone, cross(fill_ways("FILL-19", "FILL-20"), image_types())) {
  expect_fill(param.first, *param.second, rgba8, {19, 13, 5});
}

CLGL_TEST_P(FillImage, ReachesAcrossALongImage, fill_ways("FILL-19", "FILL-20")) {
  expect_fill(param, flat, rgba8, {1283, 7});
  expect_fill(param, flat, rgba8, {7, 1283});
}

CLGL_TEST_P(FillImage, ConvertsTheColour, fills_of_each_format()) {
  expect_fill(param.first, flat, *param.second, {19, 13});
}

CLGL_TEST_P(FillImage, ClampsANormalizedColour, fill_ways("FILL-21")) {
  const auto image = make_one_texel({CL_RGBA, CL_UNORM_INT8});
  fill_image(compute(), param, image, {.as_float = {{-3.0F, 7.0F, 0.0F, 1.0F}}}, one);
  EXPECT_EQ((read_one_texel<std::array<cl_uchar, 4>>(image)), (std::array<cl_uchar, 4>{0, 255, 0, 255}));
}

CLGL_TEST(FillImage, ColourBetweenTwoSteps, observes("FILL-43")) {
  const auto image = make_one_texel({CL_RGBA, CL_UNORM_INT8});
  fill_image(compute(), FillBy::native, image, {.as_float = {{99.25F / 255, 99.75F / 255}}}, one);
  const auto texel = read_one_texel<std::array<cl_uchar, 4>>(image);
  observe(fmt::format("99.25 and 99.75 steps are stored as {} and {}", texel[0], texel[1]));
}

CLGL_TEST_P(FillImage, TakesRgbaForAnyOrder, fill_ways("FILL-21")) {
  const auto image = make_one_texel({CL_BGRA, CL_UNORM_INT8});
  fill_image(compute(), param, image, {.as_float = {{1.0F, 0.2F, 0.0F, 0.6F}}}, one);
  EXPECT_EQ((read_one_texel<std::array<cl_uchar, 4>>(image)), (std::array<cl_uchar, 4>{0, 51, 255, 153}));
}

CLGL_TEST(FillImage, TakesOneFloatForDepth, covers("FILL-23")) {
  const auto image = make_one_texel({CL_DEPTH, CL_FLOAT});
  fill_image(compute(), FillBy::native, image, {.as_float = {{0.625F, 0.1F, 0.2F, 0.3F}}}, one);
  EXPECT_EQ(read_one_texel<float>(image), 0.625F);
}

CLGL_TEST_P(FillImage, IgnoresAccessFlags, cross(fill_ways("FILL-24"), access_flags())) {
  expect_fill(param.first, flat, rgba8, {19, 13}, false, param.second);
}

CLGL_TEST(FillImage, IgnoresHostFlags, covers("FILL-24")) {
  expect_fill(FillBy::native, flat, rgba8, {19, 13}, false, CL_MEM_HOST_READ_ONLY);
  // The host may not read these, but may have them copied.
  for (const cl_mem_flags flag : {CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS}) {
    const auto image = make_image(compute(), flat.image_type, noise(rgba8, {}), CL_MEM_READ_WRITE | flag);
    const auto copy = make_buffer(rgba8.texel_bytes());
    fill_image(compute(), FillBy::native, image, some_colour(rgba8).colour(0), one);
    copy_to_buffer(queue(), image, copy);
    EXPECT_BYTES(read(copy), some_colour(rgba8).bytes());
  }
}

CLGL_TEST(FillImage, ColourChangedAfterTheCall, observes("FILL-25")) {
  const auto image = make_one_texel({CL_RGBA, CL_UNSIGNED_INT32});
  cl::Colour colour{.as_uint = {{1, 1, 1, 1}}};
  const Gate gate(context());
  fill_image(compute(), FillBy::native, image, colour, one, {gate.address(), 1});
  colour.as_uint.s[0] = 2;
  observe(read_one_texel<cl_uint4>(image).s[0] == 1 ? "the colour was copied in the call"
                                                    : "the colour was read later");
}

CLGL_TEST_P(FillImage, WaitsForItsWaitList, fill_ways("FILL-26"), needs(need::cl(1, 1))) {
  const auto image = make_one_texel(rgba8.cl_format());
  wait_for(fill_image(compute(), param, image, {}, one));  // so that no compiling delays the next
  {
    const Gate gate(context());
    wait_for(fill_image(compute(), param, image, {}, one, {gate.address(), 1}));
    ASSERT_TRUE(gate.is_open()) << "the fill was done before its wait list";
  }

  // The write must wait as well as the event, so a copy that the fill waits for gets the old zeros.
  const Texels colour = some_colour(rgba8);
  const auto copy = make_buffer(rgba8.texel_bytes());
  const auto other_queue = compute().make_queue();
  const Gate gate(context());
  const auto copied = copy_to_buffer(other_queue, image, copy, {gate.address(), 1});
  check(clFlush(other_queue));
  wait_for(fill_image(compute(), param, image, colour.colour(0), one, {copied.address(), 1}));
  EXPECT_BYTES(compute().read(copy, other_queue), Bytes(rgba8.texel_bytes()))
      << ", in a copy that the fill had to wait for";
  EXPECT_TEXELS(read_by_host(compute(), image, rgba8), colour);
}

CLGL_TEST(FillImage, HasItsOwnEventType, covers("FILL-27")) {
  const auto done = fill_image(compute(), FillBy::native, make_one_texel(rgba8.cl_format()), {}, one);
  EXPECT_EQ(info<cl_command_type>(done, CL_EVENT_COMMAND_TYPE), cl_command_type{CL_COMMAND_FILL_IMAGE})
      << cl_names("CL_EVENT_COMMAND_TYPE");
}

}  // namespace clgl
