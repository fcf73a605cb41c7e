#include "trace/answers.hpp"

#include <CL/cl.h>

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "khronos/values.hpp"
#include "trace/words.hpp"

namespace clgl::trace {
namespace {

constexpr std::size_t room_for_a_list = 65536;

// "CL_MEM_SIZE", or for a call that takes no such name, that of the parameter.
std::string query_of(const Invocation& call, std::size_t parameter) {
  if (const auto name = call.find("param_name")) return khronos::cl_value_name(name->bits);
  if (const auto name = call.find("pname")) return khronos::gl_value_name(name->bits);
  return std::string(call.function.parameters[parameter].name);
}

std::string stem_for(const std::string& query) {
  if (query.starts_with("CL_") || query.starts_with("GL_")) return lower_case(query.substr(3));
  return query.front() >= 'a' ? query : "answer";
}

// Empty for a list or a text.
std::string type_of_answer(const std::string& query, std::size_t size) {
  if (query == "CL_IMAGE_FORMAT" && size == sizeof(cl_image_format)) return "cl_image_format";
  if (query.ends_with("_STATUS") && size == sizeof(cl_int)) return "cl_int";
  if (query.ends_with("_FOR_GL_CONTEXT_KHR") || query.ends_with("_DEVICES")) {
    if (query.find("_NUM_") == std::string::npos) return "";
  }
  const bool is_a_handle = query.ends_with("_CONTEXT") || query.ends_with("_QUEUE") || query.ends_with("_DEVICE") ||
                           query.ends_with("_PLATFORM") || query.ends_with("_MEMOBJECT") ||
                           query.ends_with("_PROGRAM") || query.ends_with("_BUFFER") || query.ends_with("_PTR");
  if (size == sizeof(void*) && is_a_handle) return "void *";
  return size == sizeof(cl_uint) ? "cl_uint" : size == sizeof(cl_ulong) ? "cl_ulong" : "";
}

std::size_t size_of_answer(const Invocation& call, std::size_t parameter) {
  const auto [type, name] = call.function.parameters[parameter];
  if (name == "param_value") return call["param_value_size"].as_size();
  const std::string_view pointee = pointee_of(type);
  if (pointee == "GLboolean") return 1;
  return pointee == "size_t" || !kind_of_handle(pointee).empty() ? sizeof(void*) : pointee.ends_with("64") ? 8 : 4;
}

std::int64_t number_at(Value pointer, std::size_t size, bool is_signed) {
  std::int64_t number = 0;
  std::memcpy(&number, pointer.as_pointer_to<void>(), std::min(size, sizeof number));
  return is_signed && size == 4 ? static_cast<std::int32_t>(number) : number;
}

}  // namespace

Answers::Room Answers::room_for(const Invocation& call, std::size_t parameter) {
  const std::string_view type = call.function.parameters[parameter].type;
  const std::string_view name = call.function.parameters[parameter].name;
  const std::string query = query_of(call, parameter);
  const auto declared = [&](std::string c_type, Expression initial) {
    const std::string stem = stem_for(query) + (name == "param_value_size_ret" ? "_size" : "");
    return pen_.declare({VariableKind::value, std::move(c_type), stem, std::move(initial)});
  };
  const auto as_a_list = [&](std::size_t size, std::optional<Expression> size_argument) {
    const Id list = declared("void *", fmt::format("calloc(1, {})", std::max(size, room_for_a_list)));
    return Room{list, list, std::move(size_argument)};
  };
  if (call.is_gl()) {
    if (pointee_of(type) == "GLchar") return as_a_list(call["bufSize"].as_size(), {});
    const Id values = declared(fmt::format("{}[16]", pointee_of(type)), "{0}");
    return {values, values};
  }
  if (name != "param_value" && call.find("num_entries") && !name.starts_with("num_")) return as_a_list(0, {});

  const std::size_t size = size_of_answer(call, parameter);
  if (name == "param_value" && sizes_asked_for_[Pen::thread()] == std::pair(query, size) && size < room_for_a_list)
    return as_a_list(size, std::to_string(room_for_a_list));
  const std::string c_type = name == "param_value" ? type_of_answer(query, size) : std::string(pointee_of(type));
  if (c_type.empty()) return as_a_list(size, {});
  const Id answer = declared(c_type, c_type == "cl_image_format" ? "{0}" : c_type == "void *" ? "NULL" : "0");
  return {answer, "&" + Expression(answer),
          name == "param_value" ? std::optional("sizeof " + Expression(answer)) : std::nullopt};
}

void Answers::take(const Invocation& call, std::size_t parameter, Id variable) {
  const std::string query = query_of(call, parameter);
  const std::string type = pen_.so_far()[variable].type;
  const std::size_t size = size_of_answer(call, parameter);
  const std::int64_t value = number_at(call.arguments[parameter], size, type == "cl_int" || type.starts_with("GLint"));
  if (call.function.parameters[parameter].name == "param_value_size_ret") {
    if (call["param_value"].bits == 0) sizes_asked_for_[Pen::thread()] = {query, static_cast<std::size_t>(value)};
    return add('#' + query, variable, value, size);
  }
  if (pen_.so_far()[variable].initial.is("0") || pen_.so_far()[variable].initial.is("NULL")) {
    add('$' + query, variable, value, size);
  } else if (type.ends_with(']')) {
    add('$' + query, variable + Expression("[0]"), value, size);
  } else {
    add('$' + query, variable);
  }
  add("$answer", named('$' + query));
}

void Answers::add(const std::string& key, const Expression& answer, std::optional<std::int64_t> value,
                  std::size_t size) {
  latest_[key] = answer;
  if (value) fresh_[Pen::thread()].push_back({key, answer, *value, size});
}

Expression Answers::named(const std::string& key) const {
  if (!latest_.contains(key)) throw Obstacle("it rests on a query that was not recorded");
  return latest_.at(key);
}

Expression Answers::expected_in_words(const Fresh& answer, std::int64_t expected) const {
  const std::string& key = answer.key;
  const std::string& type = pen_.so_far()[answer.answer.variables().at(0)].type;
  if (type == "void *" || !kind_of_handle(type).empty()) return handles_.handle(expected);
  if (key == "$gl_object_name") return handles_.shared_gl_name(expected);
  if (key.starts_with('#')) return std::to_string(expected);
  if (key.ends_with("_EXECUTION_STATUS")) return khronos::cl_value_name(khronos::execution_status, expected);
  if (key == "$CL_MEM_FLAGS") return khronos::cl_value_name("cl_mem_flags", expected);
  if (key == "$CL_GL_TEXTURE_TARGET" || type == "GLenum" || (key.starts_with("$GL_") && key.ends_with("_STATUS")))
    return khronos::gl_value_name(expected);
  if (key.starts_with("$CL_") ? key.ends_with("_TYPE") : key == "$gl_object_type")
    return khronos::cl_value_name(expected);
  return std::to_string(expected);
}

Expression Answers::comparison(std::int64_t got, std::int64_t expected, std::size_t size) {
  auto& fresh = fresh_[Pen::thread()];
  // A count of something else is too likely to be 0 or 1 as well.
  const auto found = std::find_if(fresh.rbegin(), fresh.rend(), [&](const Fresh& each) {
    return !each.is_claimed && each.value == got && (each.size == size || each.size == 0 || got > 1);
  });
  if (found == fresh.rend()) throw Obstacle("it compares a value that it has worked out itself");
  found->is_claimed = true;
  const Expression words = expected_in_words(*found, expected);
  const bool is_a_union = std::holds_alternative<std::string>(words.pieces.at(0)) &&
                          std::get<std::string>(words.pieces[0]).find('|') != std::string::npos;
  return found->answer + " == " + (is_a_union ? "(" + words + ")" : words);
}

}  // namespace clgl::trace
