#include "trace/words.hpp"

#include <CL/cl.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "khronos/values.hpp"

namespace clgl::trace {
namespace {

using khronos::Parameter;
using khronos::Signature;

const std::map<std::string_view, std::string_view> kinds_of_handle{
    {"cl_platform_id", "platform"}, {"cl_device_id", "device"},  {"cl_context", "context"},
    {"cl_command_queue", "queue"},  {"cl_mem", "mem"},           {"cl_program", "program"},
    {"cl_kernel", "kernel"},        {"cl_event", "event"},       {"cl_sampler", "sampler"},
    {"cl_GLsync", "sync"},          {"GLsync", "sync"},          {"CLeglDisplayKHR", "display"},
    {"CLeglImageKHR", "egl_image"}, {"CLeglSyncKHR", "egl_sync"}};

template <class T, class Describe>
std::string list_of(const T* items, std::size_t count, Describe describe) {
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min(count, most_shown); ++i) words.push_back(describe(items[i]));
  if (count > most_shown) words.emplace_back("...");
  return fmt::format("{{{}}}", fmt::join(words, ", "));
}

template <class T>
std::string numbers(Value list, std::size_t count) {
  return list_of(list.as_pointer_to<T>(), count, [](T number) { return fmt::to_string(number); });
}

// The parameter before a list is its length.
std::size_t length_before(std::span<const Value> arguments, std::size_t index) {
  return index > 0 ? static_cast<std::size_t>(std::max<std::int64_t>(arguments[index - 1].bits, 0)) : 0;
}

bool is_a_list_of_gl_names(const Signature& function, std::size_t index) {
  return index > 0 && function.parameters[index - 1].name == "n" &&
         pointee_of(function.parameters[index].type) == "GLuint";
}

std::string_view bits_for(std::string_view parameter) {
  return parameter == "mask" ? "GL_*_BUFFER_BIT" : parameter == "barriers" ? "GL_*_BARRIER_BIT" : "GL_MAP_*_BIT";
}

}  // namespace

std::string number_in_words(const Parameter& parameter, Value value) {
  const auto [type, name] = parameter;
  if (type == "GLfloat" || type == "GLdouble") return fmt::to_string(value.real);
  if (type == "GLboolean") return value.bits != 0 ? "GL_TRUE" : "GL_FALSE";
  if (type == "GLbitfield") return khronos::gl_bit_names(bits_for(name), value.bits);
  // GL declares some enumerations as GLint. Counts, levels and alignments stay below the first of those.
  constexpr std::int64_t least_gl_enumerator = 0x200;
  const bool holds_an_enumerator = (name == "internalformat" || name == "param") && value.bits >= least_gl_enumerator;
  if (type.ends_with("GLenum") || holds_an_enumerator) return khronos::gl_value_name(value.bits);
  if (name == "execution_status" || name == "command_exec_callback_type")
    return khronos::cl_value_name(khronos::execution_status, value.bits);
  const bool is_a_number = !type.starts_with("cl_") || type.ends_with("int");
  return is_a_number ? std::to_string(value.bits) : khronos::cl_value_name(type, value.bits);
}

std::string_view kind_of_handle(std::string_view type) {
  const auto found = kinds_of_handle.find(type);
  return found != kinds_of_handle.end() ? found->second : "";
}

std::string Words::new_handle(std::string_view type, std::int64_t bits) {
  handles_.erase(bits);  // the address of an object that is gone can come back
  return handle(type, bits);
}

std::string Words::handle(std::string_view type, std::int64_t bits) {
  if (bits == 0) return "NULL";
  const std::string kind(kinds_of_handle.at(type));
  const auto [named, is_new] = handles_.try_emplace(bits);
  if (is_new) named->second = kind + std::to_string(++handles_of_a_kind_[kind]);
  return named->second;
}

std::string Words::properties(const std::intptr_t* list) {
  constexpr std::intptr_t least_address = 0x10000;
  std::vector<std::string> words;
  for (; list[0] != 0; list += 2) {
    const bool is_an_address = list[1] < 0 || list[1] >= least_address;
    words.push_back(khronos::cl_value_name(list[0]));
    words.push_back(list[0] == CL_CONTEXT_PLATFORM ? handle("cl_platform_id", list[1])
                    : is_an_address                ? "<handle>"
                                                   : std::to_string(list[1]));
  }
  words.emplace_back("0");
  return fmt::format("{{{}}}", fmt::join(words, ", "));
}

std::string Words::memory_properties(const std::uint64_t* list) {
  std::vector<std::string> words;
  for (; *list != 0; ++list) {
    const bool lists_devices = *list == std::uint64_t{device_handle_list};
    words.push_back(khronos::cl_value_name(static_cast<std::int64_t>(*list++)));
    for (; lists_devices && *list != 0; ++list)
      words.push_back(handle("cl_device_id", static_cast<std::int64_t>(*list)));
    words.push_back(std::to_string(static_cast<std::int64_t>(*list)));
  }
  words.emplace_back("0");
  return fmt::format("{{{}}}", fmt::join(words, ", "));
}

std::string Words::scalar(const Parameter& parameter, Value value) {
  const std::string_view type = parameter.type;
  if (kinds_of_handle.contains(type)) return handle(type, value.bits);
  if (type.ends_with('*') || type == "callback") return value.bits == 0 ? "NULL" : "<pointer>";
  return number_in_words(parameter, value);
}

std::string Words::input(const Signature& function, std::span<const Value> arguments, std::size_t index) {
  const auto [type, name] = function.parameters[index];
  const Value value = arguments[index];
  if (!type.starts_with("const ") || !type.ends_with('*') || value.bits == 0)
    return scalar(function.parameters[index], value);

  const std::string_view pointee = pointee_of(type);
  if (kinds_of_handle.contains(pointee)) {
    return list_of(value.as_pointer_to<std::intptr_t>(), length_before(arguments, index),
                   [&](std::intptr_t bits) { return handle(pointee, bits); });
  }
  if (is_a_list_of_gl_names(function, index)) return numbers<unsigned>(value, length_before(arguments, index));
  if (name.ends_with("origin") || name == "region") return numbers<std::size_t>(value, 3);
  if (name.ends_with("_work_size")) return numbers<std::size_t>(value, static_cast<std::size_t>(arguments[2].bits));
  if (pointee == "cl_context_properties" || pointee == "cl_egl_image_properties_khr")
    return properties(value.as_pointer_to<std::intptr_t>());
  if (pointee == "cl_mem_properties") return memory_properties(value.as_pointer_to<std::uint64_t>());
  if (pointee == "char" || pointee == "GLchar") return fmt::format("\"{:.80}\"", value.as_pointer_to<char>());
  if (pointee == "cl_image_format") {
    const auto [order, channel_type] = *value.as_pointer_to<cl_image_format>();
    return fmt::format("{{{}, {}}}", khronos::cl_value_name(order), khronos::cl_value_name(channel_type));
  }
  if (pointee == "cl_image_desc") {
    const auto& image = *value.as_pointer_to<cl_image_desc>();
    return fmt::format("{{{}, {}, {}, {}, {}, ...}}", khronos::cl_value_name(image.image_type), image.image_width,
                       image.image_height, image.image_depth, image.image_array_size);
  }
  if (name == "arg_value" && length_before(arguments, index) == sizeof(cl_mem)) {
    const auto known = handles_.find(*value.as_pointer_to<std::intptr_t>());
    if (known != handles_.end()) return '&' + known->second;
  }
  return scalar(function.parameters[index], value);
}

Call Words::before(const Signature& function, std::span<const Value> arguments) {
  Call call{.function = std::string(function.name)};
  for (std::size_t i = 0; i < arguments.size(); ++i)
    call.arguments.push_back({std::string(function.parameters.at(i).name), input(function, arguments, i)});
  return call;
}

void Words::add_outcome(Call& call, const Signature& function, std::span<const Value> arguments, Value result) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto [type, name] = function.parameters[i];
    std::string& shown = call.arguments[i].value;
    if (arguments[i].bits == 0 || type.starts_with("const ") || !type.ends_with('*')) continue;
    if (name == "errcode_ret")
      shown = '&' + khronos::cl_value_name(khronos::error_code, *arguments[i].as_pointer_to<cl_int>());
    if (type == "cl_event*") shown = '&' + new_handle("cl_event", *arguments[i].as_pointer_to<std::intptr_t>());
    if (is_a_list_of_gl_names(function, i)) shown = numbers<unsigned>(arguments[i], length_before(arguments, i));
  }

  if (function.result == "void") {
    call.result = "";
  } else if (function.result == "cl_int") {
    call.result = khronos::cl_value_name(khronos::error_code, result.bits);
  } else if (function.name == "glGetError" && result.bits == 0) {
    call.result = "GL_NO_ERROR";
  } else {
    call.result = kinds_of_handle.contains(function.result) ? new_handle(function.result, result.bits)
                                                            : scalar({function.result}, result);
  }
}

}  // namespace clgl::trace
