#include "reference/driver/base_formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "layer/queries.hpp"
#include "layer/refusal.hpp"

namespace clgl::reference {
namespace {

struct OrderAndBase {
  cl_channel_order order;
  const char* name;
  const char* base_that_has_it;
};

// Each order that the driver asks of a base.
constexpr OrderAndBase orders_and_bases[] = {
    {CL_R, "CL_R", "PoCL has it"},
    {CL_A, "CL_A", "PoCL has it"},
    {CL_RGBA, "CL_RGBA", "PoCL has it"},
    {CL_BGRA, "CL_BGRA", "PoCL has it"},
    {CL_RG, "CL_RG", "PoCL 5 or later has it"},
    {CL_sRGBA, "CL_sRGBA", "rusticl 26 has it, for CL_MEM_READ_ONLY"},
};

}  // namespace

bool same_format(const cl_image_format& a, const cl_image_format& b) {
  return a.image_channel_order == b.image_channel_order && a.image_channel_data_type == b.image_channel_data_type;
}

bool lists_format(const std::vector<cl_image_format>& formats, const cl_image_format& format) {
  return std::ranges::any_of(formats, [&](const cl_image_format& one) { return same_format(one, format); });
}

std::vector<cl_image_format> base_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type) {
  cl_uint count = 0;
  check(next.clGetSupportedImageFormats(context, flags, type, 0, nullptr, &count));
  std::vector<cl_image_format> formats(count);
  if (count > 0) check(next.clGetSupportedImageFormats(context, flags, type, count, formats.data(), nullptr));
  return formats;
}

void require_base_format(cl_context context, cl_mem_flags flags, cl_mem_object_type type, const cl_image_format& format,
                         const std::string& subject) {
  if (lists_format(base_formats(context, flags, type), format)) return;
  const auto* known = std::ranges::find(orders_and_bases, format.image_channel_order, &OrderAndBase::order);
  require(known != std::end(orders_and_bases), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
         fmt::format("{} is valid, but the base ({}) lacks the {} format that it needs; {}", subject,
                     ask_text(next.clGetPlatformInfo, reference_platform(), CL_PLATFORM_NAME), known->name,
                     known->base_that_has_it));
}

}  // namespace clgl::reference
