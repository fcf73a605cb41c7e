// GL state that an application may leave set while OpenCL works. It stays until the next step that uses GL's objects.

#include "gl/program.hpp"
#include "sequences/actions/drawing.hpp"
#include "support/slow_gl.hpp"

namespace clgl::sequence {
namespace {

Action leaving(std::string_view way, void (*set)(bool is_on)) {
  return gl_action(Verb::leave, way, [set](World& world, const Step&) {
    set(true);
    world.undo_later([set] { set(false); });
  });
}

template <GLenum name, GLint value, GLint usual = 0>
void pixel_store(bool is_on) {
  glPixelStorei(name, is_on ? value : usual);
}

template <GLenum capability>
void enable(bool is_on) {
  (is_on ? glEnable : glDisable)(capability);
}

void scissor_all_but_a_pixel(bool is_on) {
  glScissor(1, 1, 1, 1);
  enable<GL_SCISSOR_TEST>(is_on);
}

void mask_colours(bool is_on) {
  const GLboolean writes = is_on ? GL_FALSE : GL_TRUE;
  glColorMask(writes, writes, writes, writes);
}

void blend_additively(bool is_on) {
  glBlendFunc(GL_ONE, GL_ONE);
  enable<GL_BLEND>(is_on);
}

template <GLenum binding>
void leave_a_buffer_bound(World& world, const Step& /*step*/) {
  glBindBuffer(binding, world.keep(std::make_shared<gl::Buffer>(noise(64))).name());
  world.undo_later([] { glBindBuffer(binding, 0); });
}

void leave_another_texture_bound(World& world, const Step& /*step*/) {
  glBindTexture(GL_TEXTURE_2D, world.keep(std::make_shared<gl::Object>(gl::Kind::texture)).name());
}

void leave_a_program_in_use(World& world, const Step& /*step*/) {
  world.keep(std::make_shared<gl::Program>(copying_shader(format_named("rgba8")))).use();
  world.undo_later([] { glUseProgram(0); });
}

// No sample passes, so GL drops each draw, clear and blit.
void leave_rendering_conditional(World& world, const Step& /*step*/) {
  GLuint query = 0;
  glGenQueries(1, &query);
  glBeginQuery(GL_SAMPLES_PASSED, query);
  glEndQuery(GL_SAMPLES_PASSED);
  glBeginConditionalRender(query, GL_QUERY_WAIT);
  world.undo_later([query] {
    glEndConditionalRender();
    glDeleteQueries(1, &query);
  });
}

void leave_an_error_unread(World& world, const Step& step) {
  world.in_gl(step.thread, [] { glActiveTexture(GL_TEXTURE_2D); });
}

template <GLenum binding>
void bind_buffer(const Place& place) {
  glBindBuffer(binding, place.object.name());
  place.world.undo_later([] { glBindBuffer(binding, 0); });
}

template <GLenum binding>
void bind_buffer_base(const Place& place) {
  glBindBufferBase(binding, 0, place.object.name());
  place.world.undo_later([] { glBindBufferBase(binding, 0, 0); });
}

void bind_as_vertices(const Place& place) {
  glBindVertexArray(place.world.keep(std::make_shared<gl::Object>(gl::Kind::vertex_array)).name());
  glVertexAttribIPointer(0, 1, GL_UNSIGNED_BYTE, 0, nullptr);
  glEnableVertexAttribArray(0);
  place.world.undo_later([] { glBindVertexArray(0); });
}

void bind_nothing(const Place& place) {
  if (place.shape.is_buffer()) return glBindBuffer(GL_ARRAY_BUFFER, 0);
  (place.shape.target->is_renderbuffer() ? glBindRenderbuffer : glBindTexture)(place.shape.target->binding(), 0);
}

template <GLenum target>
void attach(const Place& place) {
  glBindFramebuffer(target, place.world.keep(std::make_shared<gl::Object>(gl::Kind::framebuffer)).name());
  place.world.undo_later([] { glBindFramebuffer(target, 0); });
  place.texture().attach(target, place.plane);
}

void bind_to_image_unit(const Place& place) {
  glBindImageTexture(0, place.object.name(), place.plane.level, GL_TRUE, 0, GL_READ_WRITE,
                     place.format().internal_format);
  place.world.undo_later([] { glBindImageTexture(0, 0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI); });
}

bool is_a_buffer(const Shape& shape) { return shape.is_buffer(); }
bool suits_an_image_unit(const Shape& shape) { return shape.has_levels() && takes_any_bits(*shape.format); }

Actions bindings() {
  return {
      gl_use(Verb::bind, "", [](const Place&) {}),
      gl_use(Verb::bind, "nothing", bind_nothing),
      gl_use(Verb::bind, "pixel_pack", bind_buffer<GL_PIXEL_PACK_BUFFER>).where(shape_is(is_a_buffer)),
      gl_use(Verb::bind, "pixel_unpack", bind_buffer<GL_PIXEL_UNPACK_BUFFER>).where(shape_is(is_a_buffer)),
      gl_use(Verb::bind, "uniform", bind_buffer_base<GL_UNIFORM_BUFFER>).where(shape_is(is_a_buffer)),
      gl_use(Verb::bind, "shader_storage", bind_buffer_base<GL_SHADER_STORAGE_BUFFER>)
          .where(shape_is(is_a_buffer))
          .needing(need::gl(4, 3) | need::gles(3, 1)),
      gl_use(Verb::bind, "vertices", bind_as_vertices).where(shape_is(is_a_buffer)),
      gl_use(Verb::bind, "draw_framebuffer", attach<GL_DRAW_FRAMEBUFFER>).where(may_attach),
      gl_use(Verb::bind, "read_framebuffer", attach<GL_READ_FRAMEBUFFER>).where(may_attach),
      gl_use(Verb::bind, "image_unit", bind_to_image_unit).where(shape_is(suits_an_image_unit)).needing(need::gl(4, 2)),
  };
}

}  // namespace

Actions gl_state_actions() {
  const Need desktop = need::gl(3, 3);
  Actions all{
      leaving("unpack_skip_pixels", pixel_store<GL_UNPACK_SKIP_PIXELS, 3>),
      leaving("unpack_skip_rows", pixel_store<GL_UNPACK_SKIP_ROWS, 2>),
      leaving("unpack_skip_images", pixel_store<GL_UNPACK_SKIP_IMAGES, 1>),
      leaving("unpack_row_length", pixel_store<GL_UNPACK_ROW_LENGTH, 7>),
      leaving("unpack_image_height", pixel_store<GL_UNPACK_IMAGE_HEIGHT, 3>),
      leaving("unpack_alignment", pixel_store<GL_UNPACK_ALIGNMENT, 8, 1>),
      leaving("unpack_swap_bytes", pixel_store<GL_UNPACK_SWAP_BYTES, GL_TRUE>).needing(desktop),
      leaving("pack_skip_pixels", pixel_store<GL_PACK_SKIP_PIXELS, 3>),
      leaving("pack_skip_rows", pixel_store<GL_PACK_SKIP_ROWS, 2>),
      leaving("pack_row_length", pixel_store<GL_PACK_ROW_LENGTH, 7>),
      leaving("pack_image_height", pixel_store<GL_PACK_IMAGE_HEIGHT, 3>).needing(desktop),
      leaving("pack_alignment", pixel_store<GL_PACK_ALIGNMENT, 8, 1>),
      leaving("pack_swap_bytes", pixel_store<GL_PACK_SWAP_BYTES, GL_TRUE>).needing(desktop),
      leaving("scissor", scissor_all_but_a_pixel),
      leaving("colour_mask", mask_colours),
      leaving("blend", blend_additively),
      leaving("discard", enable<GL_RASTERIZER_DISCARD>),
      leaving("srgb_framebuffer", enable<GL_FRAMEBUFFER_SRGB>).needing(desktop),
      leaving("texture_unit", [](bool is_on) { glActiveTexture(is_on ? GL_TEXTURE5 : GL_TEXTURE0); }),
      gl_action(Verb::leave, "pack_buffer", leave_a_buffer_bound<GL_PIXEL_PACK_BUFFER>),
      gl_action(Verb::leave, "unpack_buffer", leave_a_buffer_bound<GL_PIXEL_UNPACK_BUFFER>),
      gl_action(Verb::leave, "another_texture", leave_another_texture_bound),
      gl_action(Verb::leave, "program", leave_a_program_in_use),
      gl_action(Verb::leave, "conditional_render", leave_rendering_conditional).needing(desktop),
      {Verb::leave, "error", leave_an_error_unread},
      gl_action(Verb::gl_busy, "", [](World&, const Step&) { SlowGl().occupy(); }),
  };
  std::ranges::move(bindings(), std::back_inserter(all));
  return all;
}

}  // namespace clgl::sequence
