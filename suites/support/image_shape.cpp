#include "support/image_shape.hpp"

#include "base/reworded_error.hpp"
#include "fixture/texel_notes.hpp"

namespace clgl {

void require_format(cl_mem image, const Format& of_gl) {
  const auto format = cl::image_info<cl_image_format>(image, CL_IMAGE_FORMAT);
  if (of_gl.may_be_shared_as(format)) return;
  checking("TEX-23", "RB-09");
  const auto [order, type] = format;
  const cl_image_format usual = of_gl.cl_format();
  if (type != usual.image_channel_data_type) {
    notes::in_c(false,
                "$CL_IMAGE_FORMAT.image_channel_data_type == " + khronos::cl_value_name(usual.image_channel_data_type));
  } else {
    notes::in_c(false, "$CL_IMAGE_FORMAT.image_channel_order == " + khronos::cl_value_name(usual.image_channel_order));
  }
  throw RewordedError(
      fmt::format("CL_IMAGE_FORMAT is not what the format table gives; it is {} and {}, and the table has {} and {}",
                  khronos::cl_value_name(order), khronos::cl_value_name(type),
                  khronos::cl_value_name(usual.image_channel_order),
                  khronos::cl_value_name(usual.image_channel_data_type)),
      fmt::format("CL_IMAGE_FORMAT is not what the format table gives; it has order {:#x} and type {:#x}", order,
                  type));
}

void require_extent(cl_mem image, Extent of_gl) {
  const Extent size = extent_of(image);
  if (size == of_gl) return;
  checking("TEX-17", "RB-02");
  note_wrong_extent(image, of_gl);
  throw std::runtime_error(fmt::format("the image's size is not GL's; it is {} by {} by {}, and GL has {} by {} by {}",
                                       size.width, size.height, size.depth, of_gl.width, of_gl.height, of_gl.depth));
}

}  // namespace clgl
