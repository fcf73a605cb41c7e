#include "watch/bound_objects.hpp"

#include <algorithm>

#include "watch/legacy_gl.hpp"
#include "watch/program_inputs.hpp"

namespace clgl::watch {
namespace {

using checks::GlName;
using checks::GlWrite;

void add_buffer(GlUses& uses, GLint name, const char* verb, std::optional<GlWrite> write = std::nullopt) {
  if (name != 0)
    uses.push_back({.object = {GlName::Kind::buffer, static_cast<GLuint>(name)}, .verb = verb, .write = write});
}

// Has a unit active for a scope.
class ActiveUnit {
 public:
  ActiveUnit(const GlQueries& gl, GLint unit)
      : gl_(gl), before_(gl.integer(GL_ACTIVE_TEXTURE)), changed_(before_ != GL_TEXTURE0 + unit) {
    if (changed_) gl_.ActiveTexture(GL_TEXTURE0 + unit);
  }
  ActiveUnit(const ActiveUnit&) = delete;
  ActiveUnit& operator=(const ActiveUnit&) = delete;
  ~ActiveUnit() {
    if (changed_) gl_.ActiveTexture(before_);
  }

 private:
  const GlQueries& gl_;
  GLint before_;
  bool changed_;
};

// Only level 0 counts, since a draw need not reach the others.
void add_sampled(GlUses& uses, const GlQueries& gl, GLenum target) {
  if (const auto texture = gl.bound_to(target); texture && texture->name != 0) uses.push_back({*texture, "samples"});
}

void add_fixed_function_textures(GlUses& uses, const GlQueries& gl) {
  constexpr GLenum by_priority[] = {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D,
                                    GL_TEXTURE_1D};
  const GLint units = std::min(gl.integer(legacy::max_texture_units), 4);
  for (GLint unit = 0; unit < units; ++unit) {
    const ActiveUnit active(gl, unit);
    const auto* enabled = std::ranges::find_if(by_priority, gl.IsEnabled);
    if (enabled != std::end(by_priority)) add_sampled(uses, gl, *enabled);
  }
}

void add_units(GlUses& uses, const GlQueries& gl, GLuint program, const ProgramInputs& inputs) {
  for (const auto& [location, target] : inputs.units) {
    GLint unit[2] = {};  // A bindless handle has 64 bits.
    gl.GetUniformiv(program, location, unit);
    if (unit[0] < 0 || unit[0] >= gl.integer(target != 0 ? GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS : GL_MAX_IMAGE_UNITS))
      continue;
    if (target != 0) {
      const ActiveUnit active(gl, unit[0]);
      add_sampled(uses, gl, target);
    } else if (const GLuint name = gl.integer(GL_IMAGE_BINDING_NAME, unit[0])) {
      uses.push_back({{GlName::Kind::texture, name}, "uses", gl.integer(GL_IMAGE_BINDING_LEVEL, unit[0])});
    }
  }
}

void add_blocks(GlUses& uses, const GlQueries& gl, GLuint program, const ProgramInputs& inputs) {
  GLint binding = 0;
  for (GLint block = 0; block < inputs.uniform_blocks; ++block) {
    gl.GetActiveUniformBlockiv(program, block, GL_UNIFORM_BLOCK_BINDING, &binding);
    add_buffer(uses, gl.integer(GL_UNIFORM_BUFFER_BINDING, binding), "reads");
  }
  for (GLint block = 0; block < inputs.storage_blocks; ++block) {
    constexpr GLenum property = GL_BUFFER_BINDING;
    gl.GetProgramResourceiv(program, GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1, nullptr, &binding);
    add_buffer(uses, gl.integer(GL_SHADER_STORAGE_BUFFER_BINDING, binding), "uses");
  }
}

void add_resources(GlUses& uses, GlQueries& gl, Wanted wanted, GLuint program) {
  if (program == 0) return;
  const ProgramInputs& inputs = inputs_of(gl, program);
  if (wanted.images) add_units(uses, gl, program, inputs);
  if (wanted.buffers) add_blocks(uses, gl, program, inputs);
}

// An array that is enabled but that the vertex shader lacks is not read.
void add_arrays(GlUses& uses, GlQueries& gl, GLuint vertex_program) {
  static const ProgramInputs none;
  const ProgramInputs& inputs = vertex_program != 0 ? inputs_of(gl, vertex_program) : none;
  for (const GLuint attribute : inputs.attributes) {
    GLint enabled = GL_FALSE;
    GLint buffer = 0;
    gl.GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
    if (enabled != GL_FALSE) gl.GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
    add_buffer(uses, buffer, "draws from");
  }
  if (!gl.has_fixed_function() || !inputs.attributes.empty()) return;
  for (const legacy::Array& array : legacy::arrays) {
    const bool is_read = vertex_program == 0 || inputs.built_in_attributes.contains(array.in_glsl);
    if (is_read && gl.IsEnabled(array.name)) add_buffer(uses, gl.integer(array.buffer_binding), "draws from");
  }
}

GLuint program_of(const GlQueries& gl, GLenum stage) {
  GLint program = gl.integer(GL_CURRENT_PROGRAM);
  const GLint pipeline =
      program == 0 && gl.has({41, 31, "GL_ARB_separate_shader_objects"}) ? gl.integer(GL_PROGRAM_PIPELINE_BINDING) : 0;
  if (pipeline != 0) gl.GetProgramPipelineiv(pipeline, stage, &program);
  return program;
}

void add_attachment(GlUses& uses, const GlQueries& gl, GLenum target, GLenum attachment, const char* verb) {
  const auto get = [&](GLenum name) {
    GLint value = 0;
    gl.GetFramebufferAttachmentParameteriv(target, attachment, name, &value);
    return value;
  };
  const GLint type = attachment == GL_NONE ? GL_NONE : get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
  if (type == GL_NONE) return;
  const GLuint name = get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
  if (type == GL_RENDERBUFFER) return uses.push_back({{GlName::Kind::renderbuffer, name}, verb});
  uses.push_back({{GlName::Kind::texture, name},
                  verb,
                  get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL),
                  static_cast<GLenum>(get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE))});
}

bool writes_colour(const GlQueries& gl) {
  GLint mask[4] = {};
  gl.GetIntegerv(GL_COLOR_WRITEMASK, mask);
  return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
}

// Calls `look` with that framebuffer bound, unless it is a window's.
void with_framebuffer(const GlQueries& gl, GLenum target, long long framebuffer, const auto& look) {
  const GLuint before =
      gl.integer(target == GL_DRAW_FRAMEBUFFER ? GL_DRAW_FRAMEBUFFER_BINDING : GL_READ_FRAMEBUFFER_BINDING);
  const GLuint name = framebuffer == CLGL_BOUND ? before : static_cast<GLuint>(framebuffer);
  if (name == 0 || !gl.IsFramebuffer(name)) return;
  if (name != before) gl.BindFramebuffer(target, name);
  look();
  if (name != before) gl.BindFramebuffer(target, before);
}

}  // namespace

GlUses used_by_draw(GlQueries& gl, Wanted wanted, bool from_arrays) {
  GlUses uses;
  const GLuint vertex = program_of(gl, GL_VERTEX_SHADER);
  const GLuint fragment = program_of(gl, GL_FRAGMENT_SHADER);
  if (wanted.buffers && from_arrays) add_arrays(uses, gl, vertex);
  if (wanted.buffers && gl.has({40, 30, "GL_ARB_transform_feedback2"}) && gl.integer(GL_TRANSFORM_FEEDBACK_ACTIVE) &&
      !gl.integer(GL_TRANSFORM_FEEDBACK_PAUSED)) {
    add_buffer(uses, gl.integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, 0), "writes", GlWrite::by_the_gpu);
  }
  add_resources(uses, gl, wanted, vertex);
  if (fragment != vertex) add_resources(uses, gl, wanted, fragment);
  if (!wanted.images || gl.IsEnabled(GL_RASTERIZER_DISCARD)) return uses;
  if (fragment == 0 && gl.has_fixed_function() && !gl.runs_an_arb_fragment_program())
    add_fixed_function_textures(uses, gl);
  const GLbitfield depth = gl.IsEnabled(GL_DEPTH_TEST) ? GL_DEPTH_BUFFER_BIT : 0;
  std::ranges::copy(rendered_into(gl, CLGL_BOUND, (writes_colour(gl) ? GL_COLOR_BUFFER_BIT : 0) | depth, CLGL_ALL),
                    std::back_inserter(uses));
  return uses;
}

GlUses used_by_dispatch(GlQueries& gl, Wanted wanted) {
  GlUses uses;
  if (gl.has(compute_shaders)) add_resources(uses, gl, wanted, program_of(gl, GL_COMPUTE_SHADER));
  return uses;
}

GlUses rendered_into(const GlQueries& gl, long long framebuffer, GLbitfield mask, GLint draw_buffer) {
  GlUses uses;
  with_framebuffer(gl, GL_DRAW_FRAMEBUFFER, framebuffer, [&] {
    const GLint count = mask & GL_COLOR_BUFFER_BIT ? gl.integer(GL_MAX_DRAW_BUFFERS) : 0;
    for (GLint i = 0; i < count; ++i) {
      if (draw_buffer == CLGL_ALL || draw_buffer == i)
        add_attachment(uses, gl, GL_DRAW_FRAMEBUFFER, gl.integer(GL_DRAW_BUFFER0 + i), "renders into");
    }
    if (mask & GL_DEPTH_BUFFER_BIT) add_attachment(uses, gl, GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, "renders into");
  });
  return uses;
}

GlUses read_from(const GlQueries& gl, long long framebuffer, GLbitfield mask) {
  GlUses uses;
  with_framebuffer(gl, GL_READ_FRAMEBUFFER, framebuffer, [&] {
    if (mask & GL_COLOR_BUFFER_BIT) add_attachment(uses, gl, GL_READ_FRAMEBUFFER, gl.integer(GL_READ_BUFFER), "reads");
    if (mask & GL_DEPTH_BUFFER_BIT) add_attachment(uses, gl, GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, "reads");
  });
  return uses;
}

}  // namespace clgl::watch
