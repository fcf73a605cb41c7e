#include "trace/operands.hpp"

#include <CL/cl_gl.h>

#include <algorithm>

#include "base/text.hpp"
#include "khronos/values.hpp"
#include "trace/constants.hpp"
#include "trace/transfers.hpp"
#include "trace/words.hpp"

namespace clgl::trace {
namespace {

std::intptr_t gl_context_named_by(const Invocation& call) {
  if (call.function.result != "cl_context") return 0;
  for (const auto* list = call["properties"].as_pointer_to<std::intptr_t>(); list != nullptr && *list != 0; list += 2) {
    if (list[0] == CL_GL_CONTEXT_KHR) return list[1];
  }
  return 0;
}

std::string stem_of_gl_name(std::string_view kind) {
  return (kind == "buffer" || kind == "program" || kind == "sampler" ? "gl_" : "") + std::string(kind);
}

std::string stem_of_result(const Invocation& call) {
  const std::string kind(kind_of_handle(call.function.result));
  if (kind == "mem") {
    const char* sort = call.name_has("FromGL") ? "shared_" : call.name_has("SubBuffer") ? "sub_" : "";
    return sort + std::string(call.function.name.ends_with("Buffer") ? "buffer" : "image");
  }
  if (kind == "kernel" && call["kernel_name"].bits != 0) {
    std::string name = slug(call["kernel_name"].as_pointer_to<char>());
    std::replace(name.begin(), name.end(), '-', '_');
    return name.empty() || name.front() <= '9' ? kind : name + "_kernel";
  }
  if (kind == "event") return call.name_has("User") ? "user_event" : "fence_event";
  return kind == "sync" ? "fence" : gl_context_named_by(call) != 0 ? "sharing_context" : kind;
}

bool is_host_memory(const Invocation& call, const khronos::Parameter& parameter) {
  return pointee_of(parameter.type) == "void" &&
         (call.is_gl() || parameter.name.ends_with("ptr") || parameter.name == "pattern");
}

bool is_pending(const Invocation& call) { return call.find("blocking_read") && call["blocking_read"].bits == 0; }

}  // namespace

Expression Operands::properties(const std::intptr_t* list) {
  std::vector<Expression> items;
  for (; list[0] != 0; list += 2) {
    const bool is_a_number = list[1] >= 0 && list[1] <= 0xffff;
    items.emplace_back(khronos::cl_value_name(list[0]));
    items.push_back(is_a_number ? std::to_string(list[1]) : handles.handle(list[1], "cl_context_properties"));
  }
  items.emplace_back("0");
  const Id variable = pen_.compute("cl_context_properties[]", "properties", "{" + recording::joined(items) + "}");
  answers.add("$properties", variable);
  return variable;
}

Expression Operands::source(const Invocation& call, std::size_t index) {
  if (call["count"].bits != 1) throw Obstacle("its source is not in one piece");
  const char* text = *call.arguments[index].as_pointer_to<const char*>();
  const Value lengths = call[call.is_gl() ? "length" : "lengths"];
  const std::int64_t length = lengths.bits == 0 ? 0
                              : call.is_gl()    ? *lengths.as_pointer_to<std::int32_t>()
                                                : static_cast<std::int64_t>(*lengths.as_pointer_to<std::size_t>());
  return "&" + Expression(pen_.declare({.kind = VariableKind::source,
                                        .type = "const char *",
                                        .stem = call.is_gl() ? "shader_source" : "kernel_source",
                                        .text = length > 0 ? std::string(text, length) : text}));
}

Expression Operands::host_memory(const Invocation& call, std::size_t index, Step& step, Sequels& sequels) {
  const auto& parameter = call.function.parameters[index];
  const Value address = call.arguments[index];
  const bool is_an_offset = parameter.name == "pointer" || parameter.name == "indices" || parameter.name == "indirect";
  const Transfer transfer = is_an_offset ? Transfer{.is_offset = true} : transfer_of(call, parameter);
  if (transfer.is_offset) return fmt::format("(void *){}", address.bits);
  constexpr std::size_t most_bytes = std::size_t{1} << 29;
  if (transfer.size > most_bytes) throw Obstacle("it moves more data than clgl records");
  const notes::ByteView place(address.as_pointer_to<std::byte>(), transfer.size);

  if (parameter.type.starts_with("const ") || parameter.name == "host_ptr") {
    const auto given = data.made(place, parameter.name == "pattern" ? "pattern" : "data");
    has_lost_data = has_lost_data || !given;
    if (!given) return fmt::format("noise({}, 1).at", place.size());
    // The driver may write to memory that it is told to use.
    const bool is_lent = !call.is_gl() && (call["flags"].bits & CL_MEM_USE_HOST_PTR) != 0;
    return (is_lent ? "copy(" + *given + ")" : *given) + ".at";
  }

  const std::string before(as_text(place));
  const bool keeps_something = transfer.has_gaps && before.find_first_not_of('\0') != std::string::npos;
  const auto background = keeps_something ? data.made(place, "background") : std::nullopt;
  has_lost_data = has_lost_data || (keeps_something && !background);
  const Id seen = pen_.declare({VariableKind::value, "Bytes", "seen",
                                background ? "copy(" + *background + ")" : fmt::format("zeros({})", place.size())});
  step.outputs.push_back(seen);
  sequels.emplace_back([=, this, pending = is_pending(call)] { data.add_sighting(place, seen, before, pending); });
  return seen + Expression(".at");
}

Expression Operands::input(const Invocation& call, std::size_t index) {
  const auto [type, name] = call.function.parameters[index];
  if (pointee_of(type) == "cl_context_properties" || pointee_of(type) == "cl_egl_image_properties_khr")
    return properties(call.arguments[index].as_pointer_to<std::intptr_t>());
  if (name == "strings" || name == "string") return source(call, index);
  if (pointee_of(type) == "cl_mem_properties")
    return memory_properties(call.arguments[index].as_pointer_to<std::intptr_t>());
  if (name == "lengths" || name == "length") return "NULL";
  if (auto constant = constant_in_c(call, index, handles)) return *constant;
  throw Obstacle(fmt::format("clgl does not know what its argument {} points at", name));
}

Expression Operands::output(const Invocation& call, std::size_t index, Step& step, Sequels& sequels) {
  const auto [type, name] = call.function.parameters[index];
  const Value pointer = call.arguments[index];
  if (name == "errcode_ret") return "&status";
  if (type == "cl_event*") {
    const char* stem = call.name_has("Acquire") ? "acquired" : call.name_has("Release") ? "released" : "done";
    const Id event = pen_.declare({VariableKind::object, "cl_event", stem, "NULL"});
    step.outputs.push_back(event);
    answers.add("$event", event);
    sequels.emplace_back([=, this, old = *pointer.as_pointer_to<std::intptr_t>()] {
      const std::intptr_t now = *pointer.as_pointer_to<std::intptr_t>();
      if (now != old || !handles.knows(now)) handles.add(now, event);
    });
    return "&" + Expression(event);
  }
  if (const auto kind = call.is_gl() ? kind_of_gl_name(call, index) : ""; !kind.empty()) {
    if (call["n"].bits != 1) throw Obstacle("it makes several GL names at once");
    const Id object = pen_.declare({VariableKind::object, "GLuint", stem_of_gl_name(kind)});
    step.outputs.push_back(object);
    sequels.emplace_back([=, this] { handles.add_gl_name(kind, *pointer.as_pointer_to<cl_GLuint>(), object); });
    return "&" + Expression(object);
  }
  const auto room = answers.room_for(call, index);
  if (room.size) step.arguments.back() = *room.size;
  step.outputs.push_back(room.variable);
  sequels.emplace_back([=, this] { answers.take(call, index, room.variable); });
  return room.argument;
}

Expression Operands::argument(const Invocation& call, std::size_t index, Step& step, Sequels& sequels) {
  const auto& parameter = call.function.parameters[index];
  const auto [type, name] = parameter;
  const Value value = call.arguments[index];
  if (!kind_of_handle(type).empty()) return handles.handle(value.bits, type);
  if (call.find("fd") && (name == "fd" || name == "size")) return exported(call["fd"].bits) + fmt::format(".{}", name);
  if (name == "device_type" && value.bits == own_device_type && value.bits != 0) return "device_type()";
  if (!type.ends_with('*') && type != "callback") {
    const auto kind = kind_of_gl_name(call, index);
    return kind.empty() ? number_in_c(call, index) : handles.gl_name(kind, value.bits, call);
  }
  if (value.bits == 0) return "NULL";

  const bool sets_a_callback = call.function.name.ends_with("Callback");
  if (type == "callback") {
    if (!sets_a_callback) throw Obstacle("it takes a function of the test's own");
    return call.find("event") ? "on_event" : call.find("context") ? "on_context_deleted" : "on_memory_deleted";
  }
  if (name == "user_data") return sets_a_callback ? fmt::format("(void *){}", ++callbacks_set) : "\"user data\"";
  if (name == "arg_value" && call["arg_size"].as_size() == sizeof(cl_mem) &&
      handles.knows(*value.as_pointer_to<std::intptr_t>())) {
    const Expression object = handles.handle(*value.as_pointer_to<std::intptr_t>());
    step.arguments.back() = "sizeof " + object;
    return "&" + object;
  }
  if (name == "mapped_ptr") return mappings.pointer(value);
  if (is_host_memory(call, parameter)) return host_memory(call, index, step, sequels);
  return type.starts_with("const ") ? input(call, index) : output(call, index, step, sequels);
}

Operands::Sequels Operands::before(const Invocation& call, Step& step) {
  Sequels sequels;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    try {
      Expression written = argument(call, i, step, sequels);
      step.arguments.push_back(std::move(written));
    } catch (const Obstacle& obstacle) {
      step.arguments.emplace_back("NULL");
      step.obstacle = obstacle.what();
    }
  }
  step.bound = handles.follow_bindings(call, step.arguments);
  if (!mappings.before(call, step)) has_lost_data = true;
  return sequels;
}

void Operands::after(const Invocation& call, Step& step, Value result) {
  const std::string type(call.function.result);
  if (call["errcode_ret"].bits != 0) step.status = *call["errcode_ret"].as_pointer_to<cl_int>();
  if (type == "cl_int") step.status = static_cast<cl_int>(result.bits);
  if (type == "cl_int" || type == "void") return;

  const auto declare = [&](VariableKind kind, std::string c_type, std::string stem) {
    return step.result.emplace(pen_.declare({kind, std::move(c_type), std::move(stem)}));
  };
  const std::string key = '$' + std::string(call.function.name);
  if (!kind_of_handle(type).empty()) {
    const bool is_a_setting = type == "cl_context" || type == "cl_command_queue" || type == "cl_program";
    const Id made = declare(is_a_setting ? VariableKind::setting : VariableKind::object, type, stem_of_result(call));
    handles.add(result.bits, made);
    answers.add(key, made);
    if (const auto gl_context = gl_context_named_by(call)) handles.add_sharing(result.bits, gl_context);
  } else if (call.name_has("Map")) {
    declare(VariableKind::object, "uint8_t *", "mapped");
  } else if (call.name_has("glCreate") || call.function.name.ends_with("Location")) {
    const std::string_view kind = call.name_has("Location")  ? "location"
                                  : call.name_has("Program") ? "program"
                                                             : "shader";
    handles.add_gl_name(kind, result.bits, declare(VariableKind::object, type, stem_of_gl_name(kind)));
  } else if (type.ends_with('*')) {
    answers.add(key, declare(VariableKind::value, "const void *", call.is_gl() ? "text" : "address"));
  } else {
    answers.add(key, declare(VariableKind::value, type, "answer"), result.bits,
                type == "GLboolean" ? 1 : sizeof(cl_uint));
  }
}

}  // namespace clgl::trace
