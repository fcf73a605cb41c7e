// Makes stand-ins, and answers for them.
#include "reference/driver/stand_ins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/base_formats.hpp"
#include "reference/driver/driver.hpp"
#include "reference/gl/depth.hpp"
#include "reference/gl/multisample.hpp"

namespace clgl::reference {
namespace {

// The entries as they were before this file's.
Table without_stand_ins;

bool may_have_depth(cl_mem_object_type type) {
  return type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

bool has_depth(const cl_image_format& format) {
  return format.image_channel_order == CL_DEPTH || format.image_channel_order == CL_DEPTH_STENCIL;
}

cl_mem noted_as_stand_in(cl_mem image, const Appearance& appearance) {
  stand_ins().add(image, std::make_shared<Appearance>(appearance));
  return image;
}

// For each way to make an ordinary image. `create(format, error)` makes one of the base's.
cl_mem create_ordinary(cl_context context, const cl_image_format* format, cl_mem_object_type type, Extent extent,
                       cl_int* error, auto create) {
  if (!format || !has_depth(*format) || !is_reference(context)) return create(format, error);
  return created(error, [&] {
    const auto depth = std::ranges::find_if(depth_formats(), [&](const DepthFormat& one) {
      return !one.has_stencil() && same_format(one.packed.cl, *format);
    });
    require(depth != depth_formats().end(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    require(may_have_depth(type), CL_IMAGE_FORMAT_NOT_SUPPORTED);
    return noted_as_stand_in(checked(create, &depth->kept.cl), {*format, depth->packed.size, type, extent});
  });
}

cl_mem create_described(cl_context context, const cl_image_format* format, const cl_image_desc* description,
                        cl_int* error, auto create) {
  if (!description) return create(format, error);
  const cl_mem_object_type type = description->image_type;
  const size_t layers = type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? description->image_array_size : 1;
  return create_ordinary(context, format, type, {description->image_width, description->image_height, layers}, error,
                         create);
}

cl_mem CL_API_CALL create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                                const cl_image_desc* description, void* data, cl_int* error) {
  return create_described(context, format, description, error, [&](const cl_image_format* kept, cl_int* status) {
    return without_stand_ins.clCreateImage(context, flags, kept, description, data, status);
  });
}

cl_mem CL_API_CALL create_image_with_properties(cl_context context, const cl_mem_properties* properties,
                                                cl_mem_flags flags, const cl_image_format* format,
                                                const cl_image_desc* description, void* data, cl_int* error) {
  return create_described(context, format, description, error, [&](const cl_image_format* kept, cl_int* status) {
    return without_stand_ins.clCreateImageWithProperties(context, properties, flags, kept, description, data, status);
  });
}

cl_mem CL_API_CALL create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                                   size_t height, size_t pitch, void* data, cl_int* error) {
  const auto create = [&](const cl_image_format* kept, cl_int* status) {
    return without_stand_ins.clCreateImage2D(context, flags, kept, width, height, pitch, data, status);
  };
  return create_ordinary(context, format, CL_MEM_OBJECT_IMAGE2D, {width, height}, error, create);
}

cl_int CL_API_CALL list_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity,
                                cl_image_format* list, cl_uint* count) {
  if (!may_have_depth(type) || !is_reference(context)) {
    return without_stand_ins.clGetSupportedImageFormats(context, flags, type, capacity, list, count);
  }
  return error_code_of([&] {
    require(!list || capacity > 0, CL_INVALID_VALUE);
    auto formats = base_formats(context, flags, type);
    std::erase_if(formats, has_depth);
    for (const DepthFormat& depth : depth_formats()) {
      if (lists_format(formats, depth.kept.cl)) formats.push_back(depth.packed.cl);
    }
    if (list) std::copy_n(formats.begin(), std::min<size_t>(capacity, formats.size()), list);
    if (count) *count = static_cast<cl_uint>(formats.size());
  });
}

size_t row_size(const Appearance& image) { return image.extent.width * image.texel_size; }
size_t layer_size(const Appearance& image) { return row_size(image) * image.extent.height; }

cl_int CL_API_CALL get_image_info(cl_mem memory, cl_image_info name, size_t capacity, void* value, size_t* size) {
  const Reply reply{capacity, value, size};
  const auto image = stand_ins().find(memory);
  if (!image) return without_stand_ins.clGetImageInfo(memory, name, capacity, value, size);
  const bool is_array = image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  if (name == CL_IMAGE_FORMAT) return reply.with(image->format);
  if (name == CL_IMAGE_ARRAY_SIZE) return reply.with(is_array ? image->extent.depth : 0);
  // The stand-in of any other has the same layout.
  if (image->is_for_kernels_only()) {
    if (name == CL_IMAGE_ELEMENT_SIZE) return reply.with(image->texel_size);
    if (name == CL_IMAGE_ROW_PITCH) return reply.with(row_size(*image));
    if (name == CL_IMAGE_SLICE_PITCH) return reply.with(is_array ? layer_size(*image) : 0);
    if (name == CL_IMAGE_NUM_SAMPLES) return reply.with(static_cast<cl_uint>(image->samples));
  }
  return without_stand_ins.clGetImageInfo(memory, name, capacity, value, size);
}

cl_int CL_API_CALL get_stand_in_info(cl_mem memory, cl_mem_info name, size_t capacity, void* value, size_t* size) {
  const Reply reply{capacity, value, size};
  if (const auto image = stand_ins().find(memory); image && image->is_for_kernels_only()) {
    const size_t planes = image->extent.depth * std::max<size_t>(image->samples, 1);
    if (name == CL_MEM_TYPE) return reply.with(image->type);
    if (name == CL_MEM_SIZE) return reply.with(layer_size(*image) * planes);
  }
  return without_stand_ins.clGetMemObjectInfo(memory, name, capacity, value, size);
}

}  // namespace

cl_mem create_stand_in(cl_context context, cl_mem_flags flags, const GlObject& object, const Storage& storage) {
  const DepthFormat* depth = depth_format(storage.internal_format);
  const auto seen = depth ? depth->packed : storage.format();
  const auto kind = kind_of(object);
  if (!seen || !kind || !may_have_depth(kind->cl_type)) throw Refusal{CL_INVALID_IMAGE_FORMAT_DESCRIPTOR};
  const cl_image_format kept = depth ? depth->kept.cl : seen->cl;

  const Extent& extent = storage.extent;
  cl_image_desc description{kind->cl_type, extent.width, extent.height, 1, extent.depth};
  if (storage.samples > 0) {
    if (!std::has_single_bit(storage.samples)) {
      refuse(CL_OUT_OF_RESOURCES, fmt::format("{} has {} samples, and this driver can keep only a power of two",
                                              to_string(object), storage.samples));
    }
    description.image_type = CL_MEM_OBJECT_IMAGE2D_ARRAY;
    description.image_array_size = planes_for_samples(storage);
  }
  require_base_format(context, flags, description.image_type, kept, to_string(object));
  cl_mem image = next.clCreateImage(context, flags, &kept, &description, nullptr, nullptr);
  if (!image) refuse(CL_OUT_OF_RESOURCES, to_string(object) + " is too large for the device");
  return noted_as_stand_in(image, {seen->cl, seen->size, kind->cl_type, extent, storage.samples});
}

void install_stand_ins(Table& table) {
  without_stand_ins = table;
  table.clCreateImage = create_image;
  table.clCreateImageWithProperties = create_image_with_properties;
  table.clCreateImage2D = create_image_2d;
  table.clGetSupportedImageFormats = list_formats;
  table.clGetImageInfo = get_image_info;
  table.clGetMemObjectInfo = get_stand_in_info;
  count_references_in<stand_ins>(table);
  install_stand_in_commands(table);
  install_programs(table);
}

}  // namespace clgl::reference
