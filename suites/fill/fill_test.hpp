#pragma once

#include "fixture/test.hpp"

// The native fill and clgl's fallback are held to the same expected bytes.
namespace clgl {

enum class FillBy {
  native,     // the driver's call
  kernel,     // the fallback
  automatic,  // whichever cl::Filler picks
};

// Only the native call proves the rows, and only it needs OpenCL 1.2.
template <class... Ids>
Cases<FillBy> both_fills(Ids... ids) {
  return {{"native", FillBy::native, covers(ids...)}, {"kernel", FillBy::kernel, cites(ids...)}};
}

template <class... Ids>
Cases<FillBy> fill_ways(Ids... ids) {
  auto ways = both_fills(ids...);
  ways.push_back({"automatic", FillBy::automatic, cites(ids...)});
  return ways;
}

inline Cases<const Target*> image_types(std::initializer_list<const char*> names = {"2d", "3d", "1d", "buffer",
                                                                                    "1darray", "2darray"}) {
  Cases<const Target*> cases;
  for (const std::string name : names) {
    Traits traits = name == "2d" || name == "3d" ? Traits{} : needs(need::cl(1, 2));
    // A driver that takes a 1D buffer image's texels for bytes, or the reverse, writes past its end.
    traits.may_corrupt = name == "buffer";
    cases.push_back({name, &target_named(name), traits});
  }
  return cases;
}

// With mipmaps, the origin on an unused axis can also be read as a level that the image lacks.
inline ErrorCodes malformed_box_codes(const Device& device, const cl::Box& box) {
  if (box.origin != cl::Box{}.origin && device.has_extension("cl_khr_mipmap_image"))
    return {CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL};
  return {CL_INVALID_VALUE};
}

inline cl::Event fill_buffer(Compute& compute, FillBy way, cl_mem buffer, const Bytes& pattern, std::size_t offset,
                             std::size_t size, cl::WaitList after = {}) {
  if (way == FillBy::automatic)
    return compute.filler().fill(compute.queue(), buffer, pattern, offset, size, after).done;
  if (way == FillBy::kernel)
    return compute.filler().fill_with_kernel(compute.queue(), buffer, pattern, offset, size, after);
  cl::Event done;
  check(clEnqueueFillBuffer(compute.queue(), buffer, pattern.data(), pattern.size(), offset, size,
                            static_cast<cl_uint>(after.size()), cl::list_or_null(after), done.receive()));
  return done;
}

inline cl::Event fill_image(Compute& compute, FillBy way, cl_mem image, const cl::Colour& colour, const cl::Box& box,
                            cl::WaitList after = {}) {
  if (way == FillBy::automatic) return compute.filler().fill(compute.queue(), image, colour, box, after).done;
  if (way == FillBy::kernel) return compute.filler().fill_with_kernel(compute.queue(), image, colour, box, after);
  cl::Event done;
  check(clEnqueueFillImage(compute.queue(), image, &colour, box.origin.data(), box.region.data(),
                           static_cast<cl_uint>(after.size()), cl::list_or_null(after), done.receive()));
  return done;
}

// One texel, which its format holds exactly, so that no rounding is left to the driver.
inline Texels some_colour(const Format& format, Seed seed = Seed::third) { return noise(format, {}, seed); }

inline Texels with_box_filled(Texels image, const cl::Box& box, const Texels& colour) {
  Texels patch(image.format(), {box.region[0], box.region[1], box.region[2]});
  patch.bytes() = repeated(colour.bytes(), patch.bytes().size());
  image.paste(patch, box.origin);
  return image;
}

}  // namespace clgl
