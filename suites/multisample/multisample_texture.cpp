#include "multisample/multisample_texture.hpp"

#include "embedded/draw_plane.glsl.hpp"
#include "gl/context.hpp"
#include "gl/program.hpp"

namespace clgl {
namespace {

std::string plane_shader(const MultisampleShape& shape) {
  const char* prefix = shape.depth != nullptr || !shape.colour->is_integer() ? ""
                       : shape.colour->encoding == Encoding::signed_integer  ? "i"
                                                                             : "u";
  return fmt::format("#define SAMPLER {0}sampler2DArray\n#define COLOUR {0}vec4\n{1}{2}", prefix,
                     shape.depth != nullptr ? "#define DEPTH\n" : "", embedded::draw_plane_glsl);
}

// For a scope, each fragment replaces the samples that the mask names.
class MaskedDrawing {
 public:
  MaskedDrawing() {
    glEnable(GL_SAMPLE_MASK);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
  }
  MaskedDrawing(const MaskedDrawing&) = delete;
  MaskedDrawing& operator=(const MaskedDrawing&) = delete;
  ~MaskedDrawing() {
    glDisable(GL_SAMPLE_MASK);
    glDisable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
  }
};

gl::Object colour_framebuffer() {
  gl::Object framebuffer(gl::Kind::framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  return framebuffer;
}

}  // namespace

MultisampleTexture::MultisampleTexture(const MultisampleShape& shape)
    : gl::Object(gl::Kind::texture),
      shape_(shape),
      extent_{shape.extent.width, shape.extent.height, shape.is_array() ? shape.extent.depth : 1},
      samples_(allocate()),
      content_(format_named("r32ui"), {extent_.width, extent_.height, extent_.depth * samples_}) {
  redraw(Seed::first);
}

// Gives the samples that GL chose.
std::size_t MultisampleTexture::allocate() const {
  const GLenum format = shape_.depth != nullptr ? shape_.depth->internal_format : shape_.colour->internal_format;
  const auto [width, height, layers] = gl::GlSize(extent_);
  const bool es = gl::current_version().es;
  gl::clear_errors();
  glBindTexture(shape_.target, name());
  if (shape_.is_array()) {
    (es ? glTexStorage3DMultisample : glTexImage3DMultisample)(shape_.target, shape_.samples, format, width, height,
                                                               layers, GL_TRUE);
  } else {
    (es ? glTexStorage2DMultisample : glTexImage2DMultisample)(shape_.target, shape_.samples, format, width, height,
                                                               GL_TRUE);
  }
  const GLenum error = glGetError();
  if (error == GL_INVALID_OPERATION || error == GL_INVALID_ENUM)
    throw gl::Unavailable(fmt::format("this GL cannot give the format {} samples", shape_.samples));
  gl::check_error(error, "making a multisample texture");
  GLint samples = 0;
  glGetTexLevelParameteriv(shape_.target, 0, GL_TEXTURE_SAMPLES, &samples);
  return static_cast<std::size_t>(samples);
}

ImageDescription MultisampleTexture::description() const {
  const cl_mem_object_type type = shape_.is_array() ? CL_MEM_OBJECT_IMAGE2D_ARRAY : CL_MEM_OBJECT_IMAGE2D;
  return {.type = type, .extent = extent_, .is_depth = shape_.depth != nullptr, .is_multisample = true};
}

void MultisampleTexture::redraw(Seed seed) {
  if (shape_.depth != nullptr) {
    content_ = depth_noise(*shape_.depth, content_.extent(), seed);
    draw_planes(as_floats(*shape_.depth, content_));
  } else {
    content_ = noise(*shape_.colour, content_.extent(), seed);
    draw_planes(content_);
  }
}

void MultisampleTexture::attach(std::size_t layer) const {
  const GLenum attachment = shape_.depth != nullptr ? shape_.depth->attachment() : GL_COLOR_ATTACHMENT0;
  if (shape_.is_array()) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, name(), 0, static_cast<GLint>(layer));
  } else {
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, shape_.target, name(), 0);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_UNSUPPORTED)
    throw gl::Unavailable("this GL cannot draw to a multisample texture of the format");
}

void MultisampleTexture::draw_planes(const Texels& planes) const {
  const gl::Texture source({&target_named("2darray"), &planes.format(), planes.extent()});
  source.write(planes);
  const gl::Program program(plane_shader(shape_));
  program.use();
  const GLint plane = program.uniform("plane");
  const auto framebuffer = shape_.depth != nullptr ? depth_framebuffer() : colour_framebuffer();
  const auto [width, height, layers] = gl::GlSize(extent_);
  glViewport(0, 0, width, height);
  const MaskedDrawing masked;
  for (std::size_t layer = 0; layer < extent_.depth; ++layer) {
    attach(layer);
    for (std::size_t sample = 0; sample < samples_; ++sample) {
      glSampleMaski(0, 1U << sample);
      glUniform1i(plane, static_cast<GLint>(layer * samples_ + sample));
      glDrawArrays(GL_TRIANGLES, 0, 3);
    }
  }
  gl::check_errors("drawing each sample");
}

cl_mem MultisampleTexture::try_to_share(cl_context context, cl_mem_flags flags, GLint level) const {
  glFinish();
  return clCreateFromGLTexture(context, flags, shape_.target, level, name(), errcode());
}

}  // namespace clgl
