// Only a shader can fetch a sample. It fetches from a copy, to which the application's swizzles and modes do not apply.
#include "reference/gl/multisample.hpp"

#include <fmt/format.h>

#include <bit>

#include "reference/gl/depth.hpp"

namespace clgl::reference {
namespace {

constexpr const char* whole_viewport = R"(#version 150
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

constexpr const char* one_sample = R"(#version 150
uniform {0}sampler2DMS source;
uniform int index;
out {0}vec4 texel;
void main() {{ texel = texelFetch(source, ivec2(gl_FragCoord.xy), index); }})";

// The format in which samples are fetched, and how they are then read.
struct Fetch {
  GLenum internal_format;
  GLenum layout;
  GLenum type;
  bool as_integers;
};

// Depth and unsigned normalized values survive as floats. Any other bits are taken for unsigned integers.
Fetch fetch_for(const Storage& storage, const TexelFormat& kept) {
  const auto [order, type] = kept.cl;
  const bool normalized = (type == CL_UNORM_INT8 || type == CL_UNORM_INT16) && order != CL_sRGBA;
  if (normalized || depth_format(storage.internal_format))
    return {storage.internal_format, kept.layout, kept.type, false};
  constexpr Fetch by_size[] = {{GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, true},
                               {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, true},
                               {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, true},
                               {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, true},
                               {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, true}};
  return by_size[std::countr_zero(kept.size)];
}

// All that the drawing needs, bound for a scope.
class SampleReader {
 public:
  SampleReader(const Gl& gl, const Storage& storage, const Fetch& fetch)
      : gl_(gl),
        fetch_(fetch),
        width_(static_cast<GLsizei>(storage.extent.width)),
        height_(static_cast<GLsizei>(storage.extent.height)),
        program_(gl.CreateProgram()) {
    attach_shader(GL_VERTEX_SHADER, whole_viewport);
    attach_shader(GL_FRAGMENT_SHADER, fmt::format(one_sample, fetch.as_integers ? "u" : "").c_str());
    gl.LinkProgram(program_);
    gl.UseProgram(program_);
    gl.GenVertexArrays(1, &vertex_array_);
    gl.BindVertexArray(vertex_array_);

    gl.GenTextures(1, &copy_);
    gl.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, copy_);
    gl.TexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, static_cast<GLsizei>(storage.samples), fetch.internal_format,
                             width_, height_, GL_TRUE);

    gl.GenRenderbuffers(1, &plane_);
    gl.BindRenderbuffer(GL_RENDERBUFFER, plane_);
    gl.RenderbufferStorage(GL_RENDERBUFFER, fetch.as_integers ? GL_RGBA32UI : GL_RGBA32F, width_, height_);
    gl.GenFramebuffers(1, &framebuffer_);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, plane_);
    gl.Viewport(0, 0, width_, height_);
  }
  SampleReader(const SampleReader&) = delete;
  SampleReader& operator=(const SampleReader&) = delete;

  ~SampleReader() {
    gl_.DeleteFramebuffers(1, &framebuffer_);
    gl_.DeleteRenderbuffers(1, &plane_);
    gl_.DeleteTextures(1, &copy_);
    gl_.DeleteVertexArrays(1, &vertex_array_);
    gl_.UseProgram(0);
    gl_.DeleteProgram(program_);
  }

  void take_layer(const GlObject& texture, size_t layer) const {
    gl_.CopyImageSubData(texture.name, texture.target, 0, 0, 0, static_cast<GLint>(layer), copy_,
                         GL_TEXTURE_2D_MULTISAMPLE, 0, 0, 0, 0, width_, height_, 1);
  }

  void read_sample(size_t sample, void* to) const {
    gl_.Uniform1i(gl_.GetUniformLocation(program_, "index"), static_cast<GLint>(sample));
    gl_.DrawArrays(GL_TRIANGLES, 0, 3);
    gl_.ReadPixels(0, 0, width_, height_, fetch_.layout, fetch_.type, to);
  }

 private:
  void attach_shader(GLenum stage, const char* source) const {
    const GLuint shader = gl_.CreateShader(stage);
    gl_.ShaderSource(shader, 1, &source, nullptr);
    gl_.CompileShader(shader);
    gl_.AttachShader(program_, shader);
    gl_.DeleteShader(shader);
  }

  const Gl& gl_;
  Fetch fetch_;
  GLsizei width_;
  GLsizei height_;
  GLuint program_;
  GLuint vertex_array_ = 0;
  GLuint copy_ = 0;
  GLuint plane_ = 0;
  GLuint framebuffer_ = 0;
};

}  // namespace

void read_samples(const Gl& gl, const GlObject& texture, const Storage& storage, const TexelFormat& kept,
                  const Mapping& to) {
  const SampleReader reader(gl, storage, fetch_for(storage, kept));
  gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
  gl.PixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(to.row_pitch / to.texel_size));
  for (size_t layer = 0; layer < storage.extent.depth; ++layer) {
    reader.take_layer(texture, layer);
    for (size_t sample = 0; sample < storage.samples; ++sample) {
      reader.read_sample(sample, to.row(0, layer * storage.samples + sample).data());
    }
  }
}

}  // namespace clgl::reference
