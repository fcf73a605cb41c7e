#include "check/arguments.hpp"

#include <fmt/format.h>

#include <cstring>

#include "check/peek.hpp"

namespace clgl::checks {
namespace {

// An image's type may hide behind a typedef, but only images and pipes have an access qualifier.
bool is_image(const Parameter& parameter) {
  return parameter.access != CL_KERNEL_ARG_ACCESS_NONE && !(parameter.qualifiers & CL_KERNEL_ARG_TYPE_PIPE) &&
         !parameter.type.ends_with('*');
}

bool is_pointer(const Parameter& parameter) {
  return parameter.type.ends_with('*') && parameter.address != CL_KERNEL_ARG_ADDRESS_LOCAL;
}

std::string in_words(const Parameter& parameter) {
  const bool is_const = is_pointer(parameter) && parameter.qualifiers & CL_KERNEL_ARG_TYPE_CONST;
  return fmt::format("argument {} of the kernel {} ({}{} {})", parameter.index, parameter.kernel,
                     is_const ? "const " : "", parameter.type, parameter.name);
}

constexpr std::pair<cl_mem_object_type, std::string_view> image_types[] = {
    {CL_MEM_OBJECT_IMAGE1D, "image1d_t"},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t"},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t"},
    {CL_MEM_OBJECT_IMAGE2D, "image2d_t"},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t"},
    {CL_MEM_OBJECT_IMAGE3D, "image3d_t"}};

// What the object is, if the parameter takes something else.
std::optional<std::string> other_kind(const Parameter& parameter, const TrackedObject& object,
                                      cl_mem_object_type type) {
  if (type == CL_MEM_OBJECT_BUFFER) return is_image(parameter) ? std::optional("a buffer") : std::nullopt;
  if (is_pointer(parameter)) return "an image";
  // A driver may keep the samples of an image as layers, and declare its parameter to match.
  if (object.source.is_multisample()) return std::nullopt;
  const auto* given = std::ranges::find(image_types, type, [](const auto& each) { return each.first; });
  const auto* declared = std::ranges::find(image_types, parameter.type, [](const auto& each) { return each.second; });
  if (given == declared || given == std::end(image_types) || declared == std::end(image_types)) return std::nullopt;
  return fmt::format("an {}", given->second);
}

// Of a pointer that is not const, only the kernel's body would tell.
const char* forbidden_access(const Parameter& parameter, cl_mem_flags flags) {
  const bool is_const =
      parameter.qualifiers & CL_KERNEL_ARG_TYPE_CONST || parameter.address == CL_KERNEL_ARG_ADDRESS_CONSTANT;
  const bool reads =
      is_image(parameter) ? parameter.access != CL_KERNEL_ARG_ACCESS_WRITE_ONLY : is_pointer(parameter) && is_const;
  const bool writes = is_image(parameter) && parameter.access != CL_KERNEL_ARG_ACCESS_READ_ONLY;
  if (reads && flags == CL_MEM_WRITE_ONLY) return "is for reading, but {} is CL_MEM_WRITE_ONLY";
  if (writes && flags == CL_MEM_READ_ONLY) return "is for writing, but {} is CL_MEM_READ_ONLY";
  return nullptr;
}

}  // namespace

std::optional<Finding> check_argument(const Parameter& parameter, const TrackedObject& object,
                                      cl_mem_object_type type) {
  const std::string name = to_string(object.gl);
  if (const auto kind = other_kind(parameter, object, type)) {
    return Finding{Id::argument_kind, object.gl,
                   fmt::format("{} is {}, but {} is {}", in_words(parameter),
                               is_pointer(parameter) ? "a pointer" : "an " + parameter.type, name, *kind)};
  }
  const char* mistake = forbidden_access(parameter, object.flags);
  if (!mistake) return std::nullopt;
  return Finding{Id::argument_access, object.gl, in_words(parameter) + ' ' + fmt::format(fmt::runtime(mistake), name)};
}

std::optional<cl_GLuint> possible_gl_name(std::span<const std::byte> value) {
  constexpr cl_GLuint largest_likely_name = 0xFFFF;
  cl_GLuint name = 0;
  std::intptr_t handle = 0;
  if (value.size() != sizeof name && value.size() != sizeof handle) return std::nullopt;
  std::memcpy(&name, value.data(), sizeof name);
  if (name == 0 || name > largest_likely_name) return std::nullopt;
  std::memcpy(&handle, value.data(), value.size());
  return handle != name && peek<void*>(handle) ? std::nullopt : std::optional(name);
}

std::optional<Finding> check_not_a_gl_name(const Parameter& parameter, cl_GLuint name) {
  if (!is_image(parameter) && !is_pointer(parameter)) return std::nullopt;
  return Finding{Id::gl_name_as_argument,
                 GlName{is_image(parameter) ? GlName::Kind::texture : GlName::Kind::buffer, name},
                 fmt::format("{} needs a cl_mem, but gets {}, which looks like a GL name", in_words(parameter), name)};
}

}  // namespace clgl::checks
