#include "watch/gl_queries.hpp"

#include <algorithm>
#include <cstdio>

#include "watch/legacy_gl.hpp"

namespace clgl::watch {
namespace {

using Kind = checks::GlName::Kind;

struct BindingPoint {
  GLenum target;
  GLenum query;
  Kind kind;
  Since since{0, 0};
};

constexpr BindingPoint binding_points[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, Kind::buffer},
    {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING, Kind::buffer},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, Kind::buffer},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, Kind::buffer},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, Kind::buffer},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, Kind::buffer},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, Kind::buffer},
    {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, Kind::buffer},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING, Kind::buffer, {31, 32}},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, Kind::buffer, {40, 31, "GL_ARB_draw_indirect"}},
    {GL_ATOMIC_COUNTER_BUFFER,
     GL_ATOMIC_COUNTER_BUFFER_BINDING,
     Kind::buffer,
     {42, 31, "GL_ARB_shader_atomic_counters"}},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING, Kind::buffer, compute_shaders},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, Kind::buffer, storage_blocks},
    {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING, Kind::buffer, {44, never, "GL_ARB_query_buffer_object"}},
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, Kind::texture},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D, Kind::texture},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, Kind::texture},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, Kind::texture},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D, Kind::texture, {0, never}},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY, Kind::texture, {0, never}},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE, Kind::texture, {0, never}},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE, Kind::texture, {32, 31}},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, Kind::texture, {32, 32}},
    {CLGL_BUFFER_TEXTURE, GL_TEXTURE_BINDING_BUFFER, Kind::texture, {31, 32}},
    {GL_RENDERBUFFER, GL_RENDERBUFFER_BINDING, Kind::renderbuffer},
};

const BindingPoint* binding_point_of(GLenum target) {
  const auto* found =
      std::ranges::find(binding_points, checks::GlObject{target}.binding_point(), &BindingPoint::target);
  return found == std::end(binding_points) ? nullptr : found;
}

}  // namespace

GlQueries::GlQueries(checks::GlContext& asked, clgl_function_finder* find) : context(asked) {
  const auto address_of =
      reinterpret_cast<void* (*)(const char*)>(find(asked.is_egl ? "eglGetProcAddress" : "glXGetProcAddressARB"));
  if (!address_of) return;
#define CLGL_LOAD(Type, name) name = reinterpret_cast<Type>(address_of("gl" #name));
  CLGL_WATCH_GL_FUNCTIONS(CLGL_LOAD)
#undef CLGL_LOAD
  const auto* text = reinterpret_cast<const char*>(GetString ? GetString(GL_VERSION) : nullptr);
  int major = 0;
  int minor = 0;
  is_es_ = text && std::sscanf(text, "OpenGL ES %d.%d", &major, &minor) == 2;
  if (text && !is_es_) std::sscanf(text, "%d.%d", &major, &minor);
  version_ = major * 10 + minor;
  if (!can_ask()) return;
  // On NVIDIA a context of glXCreateContext has neither profile's bit.
  has_fixed_function_ = !is_es_ && (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) == 0;
  const GLint count = integer(GL_NUM_EXTENSIONS);
  for (GLint i = 0; i < count; ++i) extensions_.emplace(reinterpret_cast<const char*>(GetStringi(GL_EXTENSIONS, i)));
}

bool GlQueries::has(Since since) const {
  return version_ >= (is_es_ ? since.es : since.gl) || extensions_.contains(since.extension);
}

bool GlQueries::runs_an_arb_fragment_program() const {
  return has_fixed_function_ && extensions_.contains("GL_ARB_fragment_program") && IsEnabled(legacy::fragment_program);
}

bool GlQueries::is_compiling_a_list() const { return has_fixed_function_ && integer(legacy::list_index) != 0; }

GLint GlQueries::integer(GLenum name) const {
  GLint value = 0;
  GetIntegerv(name, &value);
  return value;
}

GLint GlQueries::integer(GLenum name, GLuint index) const {
  GLint value = 0;
  GetIntegeri_v(name, index, &value);
  return value;
}

std::optional<checks::GlName> GlQueries::bound_to(GLenum target) const {
  const BindingPoint* point = binding_point_of(target);
  if (!point || !can_ask() || !has(point->since)) return std::nullopt;
  return checks::GlName{point->kind, static_cast<GLuint>(integer(point->query))};
}

std::optional<Kind> kind_bound_to(GLenum target) {
  if (target == GL_BUFFER) return Kind::buffer;
  if (target == GL_TEXTURE) return Kind::texture;
  const BindingPoint* point = binding_point_of(target);
  return point ? std::optional(point->kind) : std::nullopt;
}

}  // namespace clgl::watch
