#include "trace/constants.hpp"

#include <CL/cl.h>
#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "khronos/values.hpp"
#include "trace/words.hpp"

namespace clgl::trace {
namespace {

template <class T, class Write>
Expression array_of(std::string_view type, Value list, std::size_t count, Write write) {
  constexpr std::size_t longest_list = 4096;
  if (count > longest_list) throw Obstacle("one of its lists is too long");
  std::vector<Expression> items;
  // C has no empty array, and a list whose count is 0 must still not be null.
  for (std::size_t i = 0; i < std::max<std::size_t>(count, 1); ++i) {
    T item;
    std::memcpy(&item, list.as_pointer_to<std::byte>() + i * sizeof item, sizeof item);
    items.push_back(write(item));
  }
  const bool is_one_variable = items.size() == 1 && items[0].pieces.size() == 1 && items[0].variables().size() == 1;
  if (is_one_variable || (items.size() == 1 && items[0].is("device"))) return "&" + items[0];
  return fmt::format("({}[]){{", type) + recording::joined(items) + "}";
}

template <class T>
std::string decimal(T number) {
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(number)) return "NAN";
    if (std::isinf(number)) return number < 0 ? "-INFINITY" : "INFINITY";
    return fmt::format("{:#}{}", number, std::is_same_v<T, float> ? "f" : "");
  } else if constexpr (std::is_unsigned_v<T> && sizeof(T) == 8) {
    return static_cast<std::int64_t>(number) < 0 ? fmt::format("(size_t){}", static_cast<std::int64_t>(number))
                                                 : fmt::to_string(number);
  } else {
    return fmt::to_string(number);
  }
}

template <class T>
Expression numbers_in_c(std::string_view type, Value list, std::size_t count) {
  return array_of<T>(type, list, count, decimal<T>);
}

// The type is unknown, but either way of writing the words gives the same bits.
Expression words_in_c(Value list, std::size_t count) {
  const std::span words(list.as_pointer_to<std::uint32_t>(), count);
  const auto is_a_plain_float = [](std::uint32_t word) {
    const float size = std::abs(std::bit_cast<float>(word));
    return word == 0 || (size > 1e-6F && size < 1e6F);
  };
  return std::ranges::all_of(words, is_a_plain_float) ? numbers_in_c<float>("cl_float", list, count)
                                                      : numbers_in_c<cl_uint>("cl_uint", list, count);
}

Expression kernel_argument(Value value, std::size_t size) {
  if (size == sizeof(cl_ulong)) return numbers_in_c<cl_ulong>("cl_ulong", value, 1);
  return size > 0 && size % 4 == 0 ? words_in_c(value, size / 4) : numbers_in_c<cl_uchar>("cl_uchar", value, size);
}

Expression image_description(const cl_image_desc& image, const Handles& handles) {
  std::vector<Expression> members{".image_type = " + khronos::cl_value_name(image.image_type)};
  const auto add = [&](std::string_view name, std::size_t value) {
    if (value != 0) members.emplace_back(fmt::format(".{} = {}", name, decimal(value)));
  };
  add("image_width", image.image_width);
  add("image_height", image.image_height);
  add("image_depth", image.image_depth);
  add("image_array_size", image.image_array_size);
  add("image_row_pitch", image.image_row_pitch);
  add("image_slice_pitch", image.image_slice_pitch);
  add("num_mip_levels", image.num_mip_levels);
  add("num_samples", image.num_samples);
  if (image.buffer != nullptr) members.push_back(".buffer = " + handles.handle(Value(image.buffer).bits, "cl_mem"));
  return "&(cl_image_desc){" + recording::joined(members) + "}";
}

// How many numbers a GL call such as glClearBufferfv, glTexParameteriv or glUniform4fv reads.
std::size_t values_read(const Invocation& call) {
  if (const auto count = call.find("n")) return count->as_size();
  if (const auto count = call.find("numAttachments")) return count->as_size();
  if (call.name_has("glClear")) return call["buffer"].bits == GL_COLOR ? 4 : 1;
  if (const auto name = call.find("pname"))
    return name->bits == GL_TEXTURE_BORDER_COLOR || name->bits == GL_TEXTURE_SWIZZLE_RGBA ? 4 : 1;
  std::vector<std::size_t> digits;
  for (const char character : call.function.name) {
    if (character >= '1' && character <= '4') digits.push_back(character - '0');
  }
  if (digits.empty()) throw Obstacle("clgl does not know how many values it takes");
  return call.find("count").value_or(Value(1)).as_size() * digits.front() *
         (call.name_has("Matrix") ? digits.back() : 1);
}

}  // namespace

std::string number_in_c(const Invocation& call, std::size_t index) {
  const auto& parameter = call.function.parameters[index];
  const Value value = call.arguments[index];
  if (parameter.type == "GLfloat") return decimal(static_cast<float>(value.real));
  if (parameter.type == "GLdouble") return decimal(value.real);
  if (parameter.type == "size_t") return decimal(value.as_size());
  if (parameter.name == "barriers" && value.bits == GL_ALL_BARRIER_BITS) return "GL_ALL_BARRIER_BITS";
  if (parameter.name == "timeout" && value.bits == -1) return "GL_TIMEOUT_IGNORED";
  if (parameter.name == "flags" && call.find("sync") && call.is_gl())
    return khronos::gl_bit_names("GL_SYNC_*_BIT", value.bits);
  const auto storage_bits = value.bits & (GL_DYNAMIC_STORAGE_BIT | GL_CLIENT_STORAGE_BIT);
  if (parameter.name == "flags" && call.is_gl() && storage_bits != 0) {
    const std::string storage = khronos::gl_bit_names("GL_*_STORAGE_BIT", storage_bits);
    return storage_bits == value.bits ? storage
                                      : storage + " | " + number_in_words(parameter, Value(value.bits ^ storage_bits));
  }
  // Values this small have many names, and these are the ones for drawing.
  if (parameter.name == "primitiveMode" || (parameter.name == "mode" && call.name_has("Draw"))) {
    if (value.bits == GL_POINTS || value.bits == GL_TRIANGLES)
      return value.bits == GL_POINTS ? "GL_POINTS" : "GL_TRIANGLES";
  }
  return number_in_words(parameter, value);
}

std::optional<Expression> constant_in_c(const Invocation& call, std::size_t index, const Handles& handles) {
  const auto [type, name] = call.function.parameters[index];
  const std::string_view pointee = pointee_of(type);
  const Value value = call.arguments[index];
  const std::size_t before = index > 0 ? call.arguments[index - 1].as_size() : 0;

  if (!kind_of_handle(pointee).empty())
    return array_of<std::intptr_t>(pointee, value, before, [&](auto bits) { return handles.handle(bits, pointee); });
  if (const auto kind = kind_of_gl_name(call, index); !kind.empty())
    return array_of<GLuint>(pointee, value, before, [&](GLuint each) { return handles.gl_name(kind, each, call); });
  if (type.ends_with("const*")) return array_of<const char*>("const char *", value, before, recording::c_string);
  if (pointee == "char" || pointee == "GLchar") return recording::c_string(value.as_pointer_to<char>());
  if (name.starts_with("global_work") || name.starts_with("local_work"))
    return numbers_in_c<std::size_t>(pointee, value, std::min<std::size_t>(call["work_dim"].as_size(), 3));
  if (pointee == "size_t") return numbers_in_c<std::size_t>(pointee, value, 3);
  if (name == "fill_color") return words_in_c(value, 4);
  if (name == "arg_value") return kernel_argument(value, before);
  if (name == "buffer_create_info") {
    const auto [origin, size] = *value.as_pointer_to<cl_buffer_region>();
    return fmt::format("&(cl_buffer_region){{{}, {}}}", decimal(origin), decimal(size));
  }
  if (pointee == "cl_image_desc") return image_description(*value.as_pointer_to<cl_image_desc>(), handles);
  if (pointee == "cl_image_format") {
    const auto [order, channel_type] = *value.as_pointer_to<cl_image_format>();
    return fmt::format("&(cl_image_format){{{}, {}}}", khronos::cl_value_name(order),
                       khronos::cl_value_name(channel_type));
  }
  if (pointee == "GLenum") return array_of<GLenum>(pointee, value, values_read(call), khronos::gl_value_name);
  if (pointee == "GLfloat") return numbers_in_c<GLfloat>(pointee, value, values_read(call));
  if (pointee == "GLint") return numbers_in_c<GLint>(pointee, value, values_read(call));
  if (pointee == "GLuint") return numbers_in_c<GLuint>(pointee, value, values_read(call));
  return std::nullopt;
}

}  // namespace clgl::trace
