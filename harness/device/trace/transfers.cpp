#include "trace/transfers.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "cl/api.hpp"
#include "khronos/values.hpp"
#include "trace/pen.hpp"

namespace clgl::trace {
namespace {

using Triple = std::array<std::size_t, 3>;

// A box of bytes: the first axis of `origin` and `region` counts bytes, and a pitch of 0 means no gap.
Transfer box_in_memory(Triple origin, Triple region, std::size_t row_pitch, std::size_t slice_pitch) {
  const std::size_t tight = region[0] * region[1] * region[2];
  if (tight == 0) return {};
  if (row_pitch == 0) row_pitch = region[0];
  if (slice_pitch == 0) slice_pitch = row_pitch * region[1];
  const std::size_t size =
      (origin[2] + region[2] - 1) * slice_pitch + (origin[1] + region[1] - 1) * row_pitch + origin[0] + region[0];
  return {size, size != tight};
}

Triple triple_at(Value pointer) {
  const auto* numbers = pointer.as_pointer_to<std::size_t>();
  return numbers != nullptr ? Triple{numbers[0], numbers[1], numbers[2]} : Triple{};
}

bool has(std::string_view name, std::string_view part) { return name.find(part) != std::string_view::npos; }

// The names of formats and types spell their sizes out, in both APIs: GL_RG_INTEGER, GL_UNSIGNED_SHORT_5_6_5, CL_BGRA.
std::size_t channels_in(std::string_view order) {
  order.remove_prefix(3);
  order = order.substr(order.starts_with('s') ? 1 : 0);
  order = order.substr(0, order.find('_'));
  return order.find_first_not_of("RGBAx") == std::string_view::npos ? order.size() : 1;
}

std::size_t pixel_bytes(std::string_view order, std::string_view type) {
  if (type == "GL_FLOAT_32_UNSIGNED_INT_24_8_REV") return 8;
  const std::size_t bytes = has(type, "BYTE") || type.ends_with("INT8")                          ? 1
                            : has(type, "SHORT") || has(type, "HALF") || type.ends_with("INT16") ? 2
                                                                                                 : 4;
  const std::size_t digit = type.find_first_of("0123456789");
  const bool is_packed = digit != std::string_view::npos && type[digit - 1] == '_';
  return is_packed ? bytes : bytes * channels_in(order);
}

std::size_t gl_state(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return static_cast<std::size_t>(value);
}

Triple level_size(const Invocation& call) {
  Triple size{};
  const std::array<GLenum, 3> axes{GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    GLint length = 0;
    glGetTexLevelParameteriv(static_cast<GLenum>(call["target"].bits), static_cast<GLint>(call["level"].bits),
                             axes[axis], &length);
    size[axis] = static_cast<std::size_t>(length);
  }
  return size;
}

Transfer gl_pixels(const Invocation& call, bool packs) {
  if (gl_state(packs ? GL_PIXEL_PACK_BUFFER_BINDING : GL_PIXEL_UNPACK_BUFFER_BINDING) != 0) return {.is_offset = true};
  if (const auto size = call.find("imageSize")) return {size->as_size()};
  if (const auto room = call.find("bufSize")) return {room->as_size(), true};

  const auto length = [&](std::string_view axis) { return call.find(axis).value_or(Value(1)).as_size(); };
  const bool is_a_whole_level = !call.find("width");
  const Triple size = is_a_whole_level ? level_size(call) : Triple{length("width"), length("height"), length("depth")};
  const auto target = call["target"].bits;
  const bool has_images =
      is_a_whole_level ? target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_CUBE_MAP_ARRAY
                       : call.find("depth").has_value();
  const auto store = [packs](GLenum pack, GLenum unpack) { return gl_state(packs ? pack : unpack); };
  const std::size_t pixel =
      pixel_bytes(khronos::gl_value_name(call["format"].bits), khronos::gl_value_name(call["type"].bits));
  const std::size_t alignment = std::max<std::size_t>(store(GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT), 1);
  const std::size_t row_length = store(GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH);
  const std::size_t row_pitch =
      ((row_length > 0 ? row_length : size[0]) * pixel + alignment - 1) / alignment * alignment;
  const Triple skipped{store(GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS) * pixel,
                       store(GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS),
                       has_images ? store(GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES) : 0};
  const std::size_t image_height = has_images ? store(GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT) : 0;
  return box_in_memory(skipped, {size[0] * pixel, size[1], size[2]}, row_pitch, image_height * row_pitch);
}

Transfer cl_pixels(std::size_t element, Triple size, bool rows_are_layers, std::size_t row_pitch,
                   std::size_t slice_pitch) {
  if (rows_are_layers) size = {size[0], 1, size[1]};
  return box_in_memory({}, {size[0] * element, size[1], size[2]}, row_pitch, slice_pitch);
}

Transfer new_image(const Invocation& call) {
  const auto* format = call["image_format"].as_pointer_to<cl_image_format>();
  if (format == nullptr) return {};
  const std::size_t element = pixel_bytes(khronos::cl_value_name(format->image_channel_order),
                                          khronos::cl_value_name(format->image_channel_data_type));
  const auto* image = call["image_desc"].as_pointer_to<cl_image_desc>();
  if (image == nullptr) {
    const Triple size{call["image_width"].as_size(), call["image_height"].as_size(),
                      call.find("image_depth").value_or(Value(1)).as_size()};
    return cl_pixels(element, size, false, call["image_row_pitch"].as_size(), call["image_slice_pitch"].as_size());
  }
  const std::string type = khronos::cl_value_name(image->image_type);
  const Triple size{image->image_width, has(type, "1D") ? 1 : image->image_height,
                    has(type, "ARRAY") ? image->image_array_size
                    : has(type, "3D")  ? image->image_depth
                                       : 1};
  return cl_pixels(element, size, false, image->image_row_pitch, image->image_slice_pitch);
}

}  // namespace

std::size_t image_fact(cl_mem image, cl_image_info name) {
  std::size_t fact = 0;
  if (image != nullptr) cl::entry_points().clGetImageInfo(image, name, sizeof fact, &fact, nullptr);
  return fact;
}

bool is_1d_array(cl_mem image) {
  cl_mem_object_type type = 0;
  if (image != nullptr) cl::entry_points().clGetMemObjectInfo(image, CL_MEM_TYPE, sizeof type, &type, nullptr);
  return type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
}

Transfer transfer_of(const Invocation& call, const khronos::Parameter& pointer) {
  if (call.is_gl() && call.find("format") && call.find("type")) {
    if (!call.name_has("glClear")) return gl_pixels(call, !pointer.type.starts_with("const "));
    return {pixel_bytes(khronos::gl_value_name(call["format"].bits), khronos::gl_value_name(call["type"].bits))};
  }
  if (call.find("imageSize")) return gl_pixels(call, false);
  if (pointer.name == "pattern") return {call["pattern_size"].as_size()};
  if (const auto size = call.find("size")) return {size->as_size()};
  if (call.find("host_origin")) {
    return box_in_memory(triple_at(call["host_origin"]), triple_at(call["region"]), call["host_row_pitch"].as_size(),
                         call["host_slice_pitch"].as_size());
  }
  if (call.find("image_format")) return new_image(call);
  if (call.find("image") && call.find("region")) {
    auto* const image = reinterpret_cast<cl_mem>(static_cast<std::intptr_t>(call["image"].bits));
    // Reads and writes name their pitches differently.
    return cl_pixels(image_fact(image, CL_IMAGE_ELEMENT_SIZE), triple_at(call["region"]), is_1d_array(image),
                     call["row_pitch"].as_size() + call["input_row_pitch"].as_size(),
                     call["slice_pitch"].as_size() + call["input_slice_pitch"].as_size());
  }
  throw Obstacle("clgl does not know what its argument " + std::string(pointer.name) + " points at");
}

}  // namespace clgl::trace
