#include "watch/program_inputs.hpp"

#include <array>
#include <utility>

namespace clgl::watch {
namespace {

std::atomic<unsigned> generation_of_programs = 0;

// 0 for an image, and nothing for any other type of uniform.
std::optional<GLenum> target_sampled_by(GLenum type) {
#define CLGL_SAMPLERS(shape)   \
  case GL_SAMPLER_##shape:     \
  case GL_INT_SAMPLER_##shape: \
  case GL_UNSIGNED_INT_SAMPLER_##shape
  switch (type) {
    CLGL_SAMPLERS(1D) : return GL_TEXTURE_1D;
    CLGL_SAMPLERS(1D_ARRAY) : return GL_TEXTURE_1D_ARRAY;
    CLGL_SAMPLERS(2D) : case GL_SAMPLER_2D_SHADOW : return GL_TEXTURE_2D;
    CLGL_SAMPLERS(2D_ARRAY) : case GL_SAMPLER_2D_ARRAY_SHADOW : return GL_TEXTURE_2D_ARRAY;
    CLGL_SAMPLERS(2D_RECT) : return GL_TEXTURE_RECTANGLE;
    CLGL_SAMPLERS(2D_MULTISAMPLE) : return GL_TEXTURE_2D_MULTISAMPLE;
    CLGL_SAMPLERS(2D_MULTISAMPLE_ARRAY) : return GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
    CLGL_SAMPLERS(3D) : return GL_TEXTURE_3D;
    CLGL_SAMPLERS(CUBE) : return GL_TEXTURE_CUBE_MAP;
    CLGL_SAMPLERS(BUFFER) : return CLGL_BUFFER_TEXTURE;
    default: break;
  }
#undef CLGL_SAMPLERS
  return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY ? std::optional<GLenum>(0)
                                                                                   : std::nullopt;
}

struct Variable {
  std::string name;
  GLint elements = 0;
  GLenum type = 0;
};

GLint program_parameter(const GlQueries& gl, GLuint program, GLenum name) {
  GLint value = 0;
  gl.GetProgramiv(program, name, &value);
  return value;
}

std::vector<Variable> active_variables(PFNGLGETACTIVEUNIFORMPROC describe, GLuint program, GLint count) {
  std::vector<Variable> variables(count);
  for (GLint i = 0; i < count; ++i) {
    std::array<char, 256> name{};
    describe(program, i, name.size(), nullptr, &variables[i].elements, &variables[i].type, name.data());
    variables[i].name = name.data();
  }
  return variables;
}

ProgramInputs ask_for_inputs(const GlQueries& gl, GLuint program) {
  ProgramInputs inputs;
  const auto get = [&](GLenum name) { return program_parameter(gl, program, name); };
  if (get(GL_LINK_STATUS) == GL_FALSE) return inputs;
  for (const Variable& attribute : active_variables(gl.GetActiveAttrib, program, get(GL_ACTIVE_ATTRIBUTES))) {
    if (attribute.name.starts_with("gl_")) {
      inputs.built_in_attributes.insert(attribute.name);
    } else if (const GLint location = gl.GetAttribLocation(program, attribute.name.c_str()); location >= 0) {
      inputs.attributes.push_back(location);
    }
  }
  for (const Variable& uniform : active_variables(gl.GetActiveUniform, program, get(GL_ACTIVE_UNIFORMS))) {
    const auto target = target_sampled_by(uniform.type);
    // Of an array, the shader may use any one element and no other.
    const GLint location = target && uniform.elements == 1 ? gl.GetUniformLocation(program, uniform.name.c_str()) : -1;
    if (target && location >= 0) inputs.units.push_back({location, *target});
  }
  inputs.uniform_blocks = get(GL_ACTIVE_UNIFORM_BLOCKS);
  if (gl.has(storage_blocks))
    gl.GetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &inputs.storage_blocks);
  return inputs;
}

}  // namespace

const ProgramInputs& inputs_of(GlQueries& gl, GLuint program) {
  const unsigned generation = generation_of_programs;
  if (std::exchange(gl.programs_generation, generation) != generation) gl.programs.clear();
  const auto [entry, is_new] = gl.programs.try_emplace(program);
  if (is_new) entry->second = ask_for_inputs(gl, program);
  return entry->second;
}

void forget_program_inputs() { ++generation_of_programs; }

}  // namespace clgl::watch
