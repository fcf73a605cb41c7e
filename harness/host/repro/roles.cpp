#include "repro/roles.hpp"

#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "khronos/signatures.hpp"

namespace clgl::repro {
namespace {

// The first that fits decides.
constexpr std::pair<Role, std::string_view> roles_by_name[] = {
    {Role::read, "clEnqueueRead* glRead*Pixels glGet*Image glGet*BufferSubData"},
    {Role::query, "clGet* glGet* glIs* glCheck*"},
    {Role::acquire, "clEnqueueAcquire*"},
    {Role::hand_back, "clEnqueueRelease*"},
    {Role::unmap, "*Unmap* glFlushMapped*"},
    {Role::map, "clEnqueueMap* glMap*"},
    {Role::wait, "??Finish ??Flush clWaitForEvents gl*WaitSync gl*Barrier* clEnqueueBarrier* clEnqueueMarker*"},
    {Role::state,
     "glPixelStore* glTex*Parameter* glEnable glDisable glClampColor glViewport glScissor glColorMask* "
     "glClearColor glBlend*"},
    {Role::write,
     "clEnqueue* gl*SubData gl*SubImage* glClear* glBlit* glDraw*Arrays* glDraw*Elements* glGenerate* "
     "glDispatch* glInvalidate* glCopyTexImage*"},
    {Role::other, "glBegin* glEnd*"},
    {Role::create, "clCreate* glGen* glCreate* glFenceSync make_gl_context make_egl_* vulkan_*"},
    {Role::retain, "clRetain*"},
    {Role::release, "clRelease* glDelete* destroy_gl_context free_vulkan_memory"},
    {Role::describe, "gl* clSetKernelArg clBuildProgram make_current"}};

Role role_by_name(const std::string& function) {
  thread_local std::map<std::string, Role> known;
  const auto [entry, is_new] = known.try_emplace(function, Role::other);
  for (const auto* row = std::begin(roles_by_name); is_new && row != std::end(roles_by_name); ++row) {
    for (const auto& glob : split(row->second, " ")) {
      if (matches_glob(glob, function)) return entry->second = row->first;
    }
  }
  return entry->second;
}

}  // namespace

Role role_of(const Step& step) {
  if (step.kind == StepKind::statement) return begins_with(step.code, "write_") ? Role::write : Role::other;
  // Filters and levels decide whether a texture is complete, which not each driver checks in full. Tiling must
  // be that of the memory.
  if (const auto* name = step.function.starts_with("glTex") ? argument_named(step, "pname") : nullptr) {
    for (const char* part : {"GL_TEXTURE_MIN_FILTER", "GL_TEXTURE_MAG_FILTER", "GL_TEXTURE_BASE_LEVEL",
                             "GL_TEXTURE_MAX_LEVEL", "GL_TEXTURE_TILING_EXT"}) {
      if (name->is(part)) return Role::describe;
    }
  }
  if (step.function == "glClientWaitSync" && step.arguments.back().is("0")) return Role::query;
  const Role role = role_by_name(step.function);
  return role == Role::read && step.outputs.empty() && is_gl_call(step) ? Role::write : role;  // to a pixel buffer
}

std::vector<Id> defined_by(const Step& step) {
  auto defined = step.outputs;
  if (step.result) defined.push_back(*step.result);
  return defined;
}

std::vector<Id> used_by(const Step& step) {
  auto used = step.bound;
  const auto add = [&](const Expression& expression) {
    for (const Id id : expression.variables()) {
      if (!contains(step.outputs, id)) append_if_new(used, id);
    }
  };
  add(step.code);
  for (const auto& argument : step.arguments) add(argument);
  return used;
}

const Expression* argument_named(const Step& step, std::string_view parameter) {
  const auto* signature = khronos::signature_of(step.function);
  for (std::size_t i = 0; signature != nullptr && i < step.arguments.size(); ++i) {
    if (signature->parameters.at(i).name == parameter) return &step.arguments[i];
  }
  return nullptr;
}

bool begins_with(const Expression& code, std::string_view text) {
  const auto* start = code.pieces.empty() ? nullptr : std::get_if<std::string>(code.pieces.data());
  return start != nullptr && start->starts_with(text);
}

bool is_gl_call(const Step& step) { return step.function.starts_with("gl"); }

bool blocks(const Step& step) {
  for (const std::string_view name : {"blocking_read", "blocking_write", "blocking_map"}) {
    if (const auto* blocking = argument_named(step, name)) return !blocking->is("CL_FALSE") && step.status == 0;
  }
  return false;
}

bool met_demand(const Step& step) {
  if (!step.status || step.demand == recording::Demand::nothing) return true;
  return step.demand == recording::Demand::any_error ? *step.status != 0 : contains(step.codes, *step.status);
}

}  // namespace clgl::repro
