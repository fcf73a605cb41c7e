// How Vulkan's memory comes into a recording: as the results of the helpers in host/repro/helpers/vulkan.c.in.

#include <CL/cl_ext.h>

#include "khronos/values.hpp"
#include "trace/scribe.hpp"
#include "trace/words.hpp"

namespace clgl::trace {
namespace {

// Handles are known by their bits, and no pointer has these.
std::int64_t bits_of_descriptor(std::int64_t descriptor) { return INT64_MIN + descriptor; }

}  // namespace

void Scribe::allocated_in_vulkan(const void* memory, std::string_view helper, std::string_view arguments) {
  add_step(StepKind::call, [&](Step& step) {
    step.function = helper;
    step.arguments = {std::string(arguments)};
    step.result = pen_.declare({VariableKind::object, "VulkanMemory", "in_vulkan"});
    operands_.handles.add(Value(memory).bits, *step.result);
  });
}

void Scribe::exported_from_vulkan(const void* memory, int descriptor) {
  add_step(StepKind::call, [&](Step& step) {
    step.function = "vulkan_export";
    step.result = pen_.declare({VariableKind::object, "Exported", "exported"});
    operands_.handles.add(bits_of_descriptor(descriptor), *step.result);
    step.arguments = {operands_.handles.handle(Value(memory).bits)};
  });
}

void Scribe::freed_in_vulkan(const void* memory) {
  add_step(StepKind::call, [&](Step& step) {
    step.function = "free_vulkan_memory";
    step.arguments = {operands_.handles.handle(Value(memory).bits)};
  });
}

Expression Operands::exported(std::int64_t descriptor) const { return handles.handle(bits_of_descriptor(descriptor)); }

Expression Operands::memory_properties(const std::intptr_t* list) const {
  std::vector<Expression> items;
  while (const std::intptr_t name = *list++) {
    if (name == device_handle_list) {
      items.emplace_back("0x2051 /* CL_MEM_DEVICE_HANDLE_LIST_KHR */");
      while (const std::intptr_t device = *list++) items.push_back(handles.handle(device, "cl_mem_properties"));
      items.emplace_back("0");
      continue;
    }
    const std::intptr_t value = *list++;
    const bool is_exported = name == CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR && value >= 0;
    items.emplace_back(khronos::cl_value_name(name));
    items.push_back(is_exported ? exported(value) + ".fd" : std::to_string(value));
  }
  items.emplace_back("0");
  return "(cl_mem_properties[]){" + recording::joined(items) + "}";
}

}  // namespace clgl::trace
