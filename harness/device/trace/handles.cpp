#include "trace/handles.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "trace/words.hpp"

namespace clgl::trace {
namespace {

std::int64_t binding_point(std::int64_t target) {
  const bool is_a_face = target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
  return is_a_face ? GL_TEXTURE_CUBE_MAP : target == GL_FRAMEBUFFER ? GL_DRAW_FRAMEBUFFER : target;
}

bool fits_any(const Invocation& call, std::initializer_list<std::string_view> globs) {
  return std::ranges::any_of(globs, [&](std::string_view glob) { return matches_glob(glob, call.function.name); });
}

// The binding points that a call uses without naming them. Programs and vertex arrays have no target to be known by.
std::vector<std::int64_t> implied_targets(const Invocation& call) {
  if (fits_any(call, {"glUniform*"})) return {GL_CURRENT_PROGRAM};
  if (fits_any(call, {"gl*VertexAttrib*"})) return {GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER};
  if (fits_any(call, {"glClear", "glClearBuffer*v", "glClearBufferfi", "glDrawBuffer*"})) return {GL_DRAW_FRAMEBUFFER};
  if (fits_any(call, {"glBlitFramebuffer"})) return {GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER};
  if (fits_any(call, {"glRead*"})) return {GL_READ_FRAMEBUFFER, GL_PIXEL_PACK_BUFFER};
  if (fits_any(call, {"glCopyTex*"})) return {GL_READ_FRAMEBUFFER};
  if (fits_any(call, {"glGet*Tex*Image"})) return {GL_PIXEL_PACK_BUFFER};
  if (fits_any(call, {"gl*Tex*Image?D"})) return {GL_PIXEL_UNPACK_BUFFER};
  return {};
}

}  // namespace

std::string_view kind_of_gl_name(const Invocation& call, std::size_t parameter) {
  const auto [type, name] = call.function.parameters[parameter];
  if (name == "location" && type == "GLint") return "location";
  if (type.find("GLuint") == std::string_view::npos || type.find("64") != std::string_view::npos) return "";
  if (name == "srcName" || name == "dstName")
    return call.arguments[parameter + 1].bits == GL_RENDERBUFFER ? "renderbuffer" : "texture";
  if ((name == "id" || name == "ids") && (call.name_has("Quer") || call.name_has("ConditionalRender"))) return "query";
  if (name == "name" && call.find("identifier")) {
    const auto identifier = call["identifier"].bits;
    return identifier == GL_BUFFER         ? "buffer"
           : identifier == GL_TEXTURE      ? "texture"
           : identifier == GL_RENDERBUFFER ? "renderbuffer"
                                           : "";
  }
  if (name.starts_with("memory")) return "memory_object";
  if (name == "bufobj") return "buffer";
  if (name == "array" || name == "arrays" || name == "vaobj") return "vertex_array";
  const std::string lower = lower_case(name);
  for (const std::string_view kind :
       {"renderbuffer", "framebuffer", "buffer", "texture", "program", "shader", "sampler"}) {
    if (lower.ends_with(kind) || lower.ends_with(std::string(kind) + 's')) return kind;
  }
  return "";
}

void Handles::add_global(std::int64_t bits, std::string type, std::string name) {
  handles_[bits] = {std::move(name), std::move(type)};
}

void Handles::add(std::int64_t bits, Id variable) {
  if (bits != 0) handles_[bits] = {variable, pen_.so_far()[variable].type};
}

Expression Handles::handle(std::int64_t bits, std::string_view type) const {
  if (bits == 0) return "NULL";
  if (!knows(bits)) throw Obstacle("it takes a handle that none of the recorded calls made, such as another device");
  const Known& known = handles_.at(bits);
  const bool fits =
      type.empty() || (!kind_of_handle(type).empty() && kind_of_handle(type) == kind_of_handle(known.type));
  return fits ? known.name : fmt::format("({})", type) + known.name;
}

std::intptr_t Handles::group_of(std::int64_t context) const {
  return groups_.contains(context) ? groups_.at(context) : 0;
}

std::intptr_t Handles::current() const { return current_.contains(Pen::thread()) ? current_.at(Pen::thread()) : 0; }

void Handles::add_gl_context(const notes::GlContext& context, Id variable) {
  add(context.handle, variable);
  add_global(context.display, "", "display");
  // The address of a context can come back, and its variable cannot.
  groups_[context.handle] =
      context.shares_with != 0 ? group_of(context.shares_with) : static_cast<std::intptr_t>(variable) + 1;
  bindings_.erase(context.handle);
}

void Handles::make_current(std::intptr_t gl_context) { current_[Pen::thread()] = gl_context; }

void Handles::add_sharing(std::int64_t cl_context, std::intptr_t gl_context) {
  groups_[cl_context] = group_of(gl_context);
}

void Handles::add_gl_name(std::string_view kind, std::int64_t name, Id variable) {
  gl_names_.push_back({std::string(kind), name, group_of(current()), variable});
}

Expression Handles::gl_name(std::string_view kind, std::int64_t name, const Invocation& call) const {
  const std::intptr_t group = group_of(call.is_gl() ? current() : call["context"].bits);
  // A test may give OpenCL the name of another kind of object, or of another share group, on purpose.
  const auto likeness = [&](const GlName& each) {
    if (each.name != name || (each.kind != kind && (call.is_gl() || each.kind == "location"))) return 0;
    return 1 + (each.kind == kind ? 2 : 0) + (each.group == group ? 1 : 0);
  };
  const auto best = std::max_element(gl_names_.rbegin(), gl_names_.rend(),
                                     [&](const GlName& a, const GlName& b) { return likeness(a) < likeness(b); });
  return best != gl_names_.rend() && likeness(*best) > 0 ? Expression(best->variable) : std::to_string(name);
}

Expression Handles::shared_gl_name(std::int64_t name) const {
  Expression latest = std::to_string(name);
  for (const Step& step : pen_.so_far().steps) {
    if (!step.function.starts_with("clCreateFromGL")) continue;
    for (const GlName& each : gl_names_) {
      if (each.name == name && contains(step.arguments, Expression(each.variable))) latest = each.variable;
    }
  }
  return latest;
}

std::vector<Id> Handles::follow_bindings(const Invocation& call, const std::vector<Expression>& arguments) {
  if (!call.is_gl()) return {};
  auto context = knows(current()) ? handle(current()).variables() : std::vector<Id>();
  Bindings& state = bindings_[current()];
  const bool is_of_textures = call.name_has("Tex");
  const auto place = [&](std::int64_t target, bool has_units) {
    return std::pair(binding_point(target), has_units ? state.texture_unit + 1 : 0);
  };
  if (call.function.name == "glActiveTexture") state.texture_unit = call["texture"].bits - GL_TEXTURE0;

  if (call.name_has("glBind") || call.function.name == "glUseProgram") {
    const std::int64_t target = call.find("program") ? GL_CURRENT_PROGRAM
                                : call.find("array") ? GL_VERTEX_ARRAY_BINDING
                                                     : call["target"].bits;
    std::vector places{place(target, is_of_textures)};
    if (target == GL_FRAMEBUFFER) places.push_back(place(GL_READ_FRAMEBUFFER, false));
    if (const auto index = call.find("index")) places.emplace_back(target, index->bits + 1);
    const auto objects = recording::joined(arguments).variables();
    for (auto& each : places) {
      // Without a target there is no telling what this replaces, so a draw reaches all that were ever bound so.
      if (target == 0 && !objects.empty()) each.second = static_cast<std::int64_t>(objects.front());
      state.objects.erase(each);
      if (!objects.empty()) state.objects.emplace(each, objects.front());
    }
    return context;
  }

  std::vector<Id> reached;
  const auto reach = [&](std::pair<std::int64_t, std::int64_t> at) {
    if (state.objects.contains(at)) append_if_new(reached, state.objects.at(at));
  };
  const bool names_its_objects = call.function.name == "glCopyImageSubData" || call.name_has("glCreate");
  for (std::size_t i = 0; i < call.arguments.size() && !names_its_objects; ++i) {
    const std::string_view name = call.function.parameters[i].name;
    if (name != "target" && !name.ends_with("Target")) continue;
    reach(place(call.arguments[i].bits, !call.name_has("Framebuffer") && (is_of_textures || call.name_has("Mipmap"))));
  }
  for (const auto target : implied_targets(call)) reach(place(target, false));
  if (fits_any(call, {"gl*DrawArrays*", "gl*Draw*Elements*", "glDispatch*", "gl*TransformFeedback"})) {
    reach(place(GL_DRAW_FRAMEBUFFER, false));
    for (const auto& [at, object] : state.objects) reach(at);
  }
  reached.insert(reached.end(), context.begin(), context.end());
  return reached;
}

}  // namespace clgl::trace
