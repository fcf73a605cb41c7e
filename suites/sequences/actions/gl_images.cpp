// GL's ways to write and read a box of a texture or a renderbuffer, which is bound as each begins.

#include "gl/program.hpp"
#include "sequences/actions/drawing.hpp"

namespace clgl::sequence {
namespace {

// Ways that go through a framebuffer work on the box's first layer.
Place first_layer_of(Place place) {
  place.box.region[2] = 1;
  return place;
}

class Attachment {
 public:
  Attachment(GLenum target, const gl::Texture& texture, gl::Plane plane = {}, std::size_t layer = 0) {
    glBindFramebuffer(target, framebuffer_.name());
    texture.attach(target, plane, layer);
  }
  Attachment(GLenum target, const Place& place)
      : Attachment(target, place.texture(), place.plane, place.box.origin[2]) {}

 private:
  gl::Object framebuffer_{gl::Kind::framebuffer};
};

// An ordinary texture with room for the box.
gl::Texture twin_of(const Place& place) {
  return gl::Texture({&target_named(place.extent().depth > 1 ? "2darray" : "2d"), &place.format(), place.extent()});
}

gl::Texture source_for(const Place& place) {
  gl::Texture source = twin_of(place);
  source.write(place.new_texels());
  return source;
}

// From the bound texture.
void draw_box(const Format& format, const cl::Box& to, const gl::Origin& from) {
  const gl::Program program(copying_shader(format));
  const auto [x, y, z] = gl::GlSize(to.origin);
  const auto [width, height, depth] = gl::GlSize(to.region);
  program.use();
  glUniform2i(program.uniform("shift"), gl::GlSize(from).width - x, gl::GlSize(from).height - y);
  glViewport(x, y, width, height);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glUseProgram(0);
  gl::check_errors("drawing");
}

void write_texels_by_name(const Place& place) {
  const Texels texels = place.new_texels();
  const auto [x, y, z] = origin_with_face(place.plane, place.box.origin);
  const auto [width, height, depth] = gl::GlSize(place.box.region);
  const GLenum order = place.format().transfer_format();
  const GLenum type = place.format().transfer_type();
  const void* data = texels.bytes().data();
  const int level = place.plane.level;
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  switch (place.plane.face->is_cube_face() ? 3 : place.plane.face->axes()) {
    case 1: return glTextureSubImage1D(place.object.name(), level, x, width, order, type, data);
    case 2: return glTextureSubImage2D(place.object.name(), level, x, y, width, height, order, type, data);
    default: return glTextureSubImage3D(place.object.name(), level, x, y, z, width, height, depth, order, type, data);
  }
}

void write_from_pixel_buffer(const Place& place) {
  const gl::Buffer pixels(place.texture().upload_form(place.new_texels()).bytes());
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixels.name());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  place.texture().write_box(place.plane, place.box, nullptr);
}

void write_invalidated_texels(const Place& place) {
  const auto [x, y, z] = origin_with_face(place.plane, place.box.origin);
  const auto [width, height, depth] = gl::GlSize(place.box.region);
  glInvalidateTexSubImage(place.object.name(), place.plane.level, x, y, z, width, height, depth);
  gl::check_errors("invalidating texels");
  place.texture().write(place.new_texels(), place.plane, place.box.origin);
}

void write_by_image_copy(const Place& place) {
  copy_image(source_for(place), {}, place.extent().box(), place.texture(), place.plane, place.box.origin);
}

void write_by_clearing_texels(const Place& place) {
  const auto [x, y, z] = origin_with_face(place.plane, place.box.origin);
  const auto [width, height, depth] = gl::GlSize(place.box.region);
  glClearTexSubImage(place.object.name(), place.plane.level, x, y, z, width, height, depth,
                     place.format().transfer_format(), place.format().transfer_type(),
                     place.new_pattern().bytes().data());
}

void write_by_clearing_attachment(const Place& whole) {
  const Place place = first_layer_of(whole);
  const Attachment attachment(GL_DRAW_FRAMEBUFFER, place);
  const auto [x, y, z] = gl::GlSize(place.box.origin);
  const auto [width, height, depth] = gl::GlSize(place.box.region);
  // Without a scissor a GPU may only note the colour, and write it later.
  const Extent all = place.shape.extent(place.plane.level);
  const bool is_partial = place.extent() != Extent{all.width, all.height};
  if (is_partial) {
    glScissor(x, y, width, height);
    glEnable(GL_SCISSOR_TEST);
  }
  const cl::Colour colour = place.new_pattern().colour(0);
  switch (place.format().encoding) {
    case Encoding::signed_integer: glClearBufferiv(GL_COLOR, 0, colour.as_int.s); break;
    case Encoding::unsigned_integer: glClearBufferuiv(GL_COLOR, 0, colour.as_uint.s); break;
    default: glClearBufferfv(GL_COLOR, 0, colour.as_float.s);
  }
  if (is_partial) glDisable(GL_SCISSOR_TEST);
}

void write_by_blit(const Place& whole) {
  const Place place = first_layer_of(whole);
  const Attachment to(GL_DRAW_FRAMEBUFFER, place);
  const gl::Texture source = source_for(place);
  const Attachment from(GL_READ_FRAMEBUFFER, source);
  const auto [x, y, z] = gl::GlSize(place.box.origin);
  const auto [width, height, depth] = gl::GlSize(place.box.region);
  glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void write_by_copying_pixels(const Place& whole) {
  const Place place = first_layer_of(whole);
  const gl::Texture source = twin_of(place);
  const Attachment from(GL_READ_FRAMEBUFFER, source);
  source.write(place.new_texels());
  place.texture().bind();
  const auto [x, y, z] = gl::GlSize(place.box.origin);
  const auto [width, height, depth] = gl::GlSize(place.box.region);
  const GLenum target = place.plane.face->gl_target;
  if (place.plane.face->axes() == 3)
    return glCopyTexSubImage3D(target, place.plane.level, x, y, z, 0, 0, width, height);
  glCopyTexSubImage2D(target, place.plane.level, x, y, 0, 0, width, height);
}

void write_by_drawing(const Place& whole) {
  const Place place = first_layer_of(whole);
  const Attachment to(GL_DRAW_FRAMEBUFFER, place);
  const gl::Texture source = source_for(place);
  draw_box(place.format(), place.box, {});
}

// All levels and faces, since a write can land in the wrong one.
void read_each_plane(const Place& place) {
  for (const auto plane : place.texture().planes())
    ASSERT_TEXELS(place.texture().read(plane), place.object.content_of(plane)) << ", in GL";
}

void read_pixels(const Place& place) {
  EXPECT_TEXELS(place.texture().read_through_framebuffer(place.plane), place.expected()) << ", in GL";
}

void read_into_pixel_buffer(const Place& place) {
  const gl::Buffer pixels(place.bytes());
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pixels.name());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTexImage(place.plane.face->gl_target, place.plane.level, place.format().transfer_format(),
                place.format().transfer_type(), nullptr);
  gl::check_errors("reading a texture into a buffer");
  EXPECT_BYTES(pixels, place.expected().bytes()) << ", in GL";
}

void read_by_image_copy(const Place& place) {
  const gl::Texture copy = twin_of(place);
  copy_image(place.texture(), place.plane, place.box, copy, {}, {});
  gl::check_errors("copying an image");
  EXPECT_TEXELS(copy, place.expected()) << ", in GL";
}

void read_by_sampling(const Place& place) {
  const gl::Texture copy = twin_of(place);
  const Attachment to(GL_DRAW_FRAMEBUFFER, copy);
  place.texture().bind();
  draw_box(place.format(), place.extent().box(), place.box.origin);
  EXPECT_TEXELS(copy, place.expected()) << ", in GL";
}

bool is_a_sized_texture(const Shape& shape) { return shape.has_levels() && shape.format->packed_order == GL_NONE; }
// Some GLs corrupt their heap when a face of a mutable cube map is written so.
bool may_be_written_by_name(const State& state, const Step& step) {
  const ObjectState& object = state.object_of(step);
  return is_a_sized_texture(object.shape) && (object.is_immutable || !object.shape.has_target(GL_TEXTURE_CUBE_MAP));
}
// Some GLs refuse to invalidate any face of a cube map but the first.
bool may_be_invalidated(const Shape& shape) { return shape.has_levels() && !shape.has_target(GL_TEXTURE_CUBE_MAP); }
bool is_an_attachable_texture(const State& state, const Step& step) {
  return may_attach(state, step) && state.shape_of(step).has_levels();
}
bool may_be_sampled(const State& state, const Step& step) {
  const ObjectState& object = state.object_of(step);
  return may_attach(state, step) && object.shape.has_target(GL_TEXTURE_2D) &&
         object.plane_for(step).level == object.base_level;
}

}  // namespace

Actions gl_image_actions() {
  constexpr Verb write = Verb::gl_write_image;
  constexpr Verb read = Verb::gl_read_image;
  return {
      gl_use(write, "",
             [](const Place& place) { place.texture().write(place.new_texels(), place.plane, place.box.origin); }),
      gl_use(write, "named", write_texels_by_name).where(may_be_written_by_name).needing(need::gl(4, 5)),
      gl_use(write, "pixel_buffer", write_from_pixel_buffer).where(shape_is([](const Shape& s) {
        return s.has_levels();
      })),
      gl_use(write, "invalidate", write_invalidated_texels).where(shape_is(may_be_invalidated)).needing(need::gl(4, 3)),
      gl_use(write, "copy_image", write_by_image_copy).where(shape_is(may_copy_image)).needing(can_copy_images()),
      gl_use(write, "clear_texels", write_by_clearing_texels)
          .where(shape_is(is_a_sized_texture))
          .needing(need::gl(4, 4)),
      gl_use(write, "clear", write_by_clearing_attachment).where(may_attach),
      gl_use(write, "blit", write_by_blit).where(may_attach),
      gl_use(write, "copy_pixels", write_by_copying_pixels).where(is_an_attachable_texture),
      gl_use(write, "draw", write_by_drawing).where(may_attach),
      gl_use(read, "", read_each_plane).marked({Mark::whole, Mark::read_back}),
      gl_use(read, "read_pixels", read_pixels).where(may_attach).marked({Mark::whole}),
      gl_use(read, "pixel_buffer", read_into_pixel_buffer)
          .where(shape_is([](const Shape& s) { return s.has_levels() && takes_any_bits(*s.format); }))
          .needing(need::gl(3, 3))
          .marked({Mark::whole, Mark::read_back}),
      gl_use(read, "copy_image", read_by_image_copy).where(shape_is(may_copy_image)).needing(can_copy_images()),
      gl_use(read, "sample", read_by_sampling).where(may_be_sampled),
  };
}

}  // namespace clgl::sequence
