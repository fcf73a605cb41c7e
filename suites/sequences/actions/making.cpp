// The ways to make, describe and delete a GL object. Each object gets content at once, so the model knows all of it.

#include <bit>
#include "sequences/engine/place.hpp"

namespace clgl::sequence {
namespace {

GLenum gl_usage(const Step& step) {
  constexpr std::array<GLenum, 9> usages{GL_DYNAMIC_DRAW, GL_DYNAMIC_READ, GL_DYNAMIC_COPY,
                                         GL_STATIC_DRAW,  GL_STATIC_READ,  GL_STATIC_COPY,
                                         GL_STREAM_DRAW,  GL_STREAM_READ,  GL_STREAM_COPY};
  return usages.at(static_cast<std::size_t>(step.usage));
}

GLenum gl_binding(const Step& step) {
  constexpr std::array<GLenum, 7> bindings{
      GL_ARRAY_BUFFER,        GL_ELEMENT_ARRAY_BUFFER, GL_COPY_WRITE_BUFFER,        GL_PIXEL_PACK_BUFFER,
      GL_PIXEL_UNPACK_BUFFER, GL_UNIFORM_BUFFER,       GL_TRANSFORM_FEEDBACK_BUFFER};
  return bindings.at(static_cast<std::size_t>(step.binding));
}

struct BufferStore {
  GLuint name;
  GLenum binding;
  GLsizeiptr size;
  const void* data;
  GLenum usage;
};

constexpr GLbitfield any_access = GL_DYNAMIC_STORAGE_BIT | GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;

// An earlier memory object for the name is gone only once its last command has ended.
Action remaking(Verb verb, std::string_view way, std::function<void(World&, const Step&)> perform) {
  Action action = gl_action(verb, way, std::move(perform));
  action.perform = [in_gl = action.perform](World& world, const Step& step) {
    if (world.objects.contains(step.objects[0])) world.finish_releases();
    in_gl(world, step);
  };
  return action;
}

Action making_buffer(std::string_view way, void (*store)(const BufferStore&)) {
  return remaking(Verb::make_buffer, way, [store](World& world, const Step& step) {
    const Shape shape = shape_made_by(step);
    Object& object = world.objects[step.objects[0]];
    const Texels content = noise(*shape.format, shape.base, world.next_seed());
    object.content = {{{0, nullptr}, content}};
    if (!world.is_by_gl_sharing()) {
      object.buffer.emplace(world.route().make_buffer(content.bytes()));
      return;
    }
    gl::Object name = object.buffer ? gl::Object(std::move(*object.buffer)) : gl::Object(gl::Kind::buffer);
    object.buffer.emplace(std::move(name), shape.base.width);

    // Only a vertex array has a binding for indices.
    std::optional<gl::Object> vertex_array;
    if (step.binding == Binding::element_array) glBindVertexArray(vertex_array.emplace(gl::Kind::vertex_array).name());
    glBindBuffer(gl_binding(step), object.name());
    store({object.name(), gl_binding(step), static_cast<GLsizeiptr>(shape.base.width), content.bytes().data(),
           gl_usage(step)});
    if (step.binding != Binding::array) glBindBuffer(gl_binding(step), 0);
  });
}

// Says whether it has written the content too.
using Allocation = bool (*)(Object& object, const gl::TextureShape& shape);

bool allocate_plainly(Object& object, const gl::TextureShape& /*shape*/) {
  object.texture->allocate();
  return false;
}

bool define_with_data(Object& object, const gl::TextureShape& /*shape*/) {
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  for (const auto plane : object.texture->planes()) object.texture->define(plane, &object.content_of(plane));
  object.texture->make_complete();
  return true;
}

// A driver that guesses the whole texture from its first level has to move the texels later.
bool define_smallest_first(Object& object, const gl::TextureShape& /*shape*/) {
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  auto planes = object.texture->planes();
  std::ranges::reverse(planes);
  for (const auto plane : planes) object.texture->define(plane, &object.content_of(plane));
  object.texture->make_complete();
  return true;
}

bool generate_levels(Object& object, const gl::TextureShape& shape) {
  for (const auto plane : object.texture->planes()) {
    if (plane.level == 0) object.texture->define(plane);
  }
  object.texture->make_complete();
  glGenerateMipmap(shape.target->binding());
  return false;
}

bool allocate_by_name(Object& object, const gl::TextureShape& shape) {
  const auto [width, height, depth] = gl::GlSize(shape.extent);
  const GLenum format = shape.format->internal_format;
  if (shape.target->is_renderbuffer()) {
    glNamedRenderbufferStorage(object.name(), format, width, height);
    return false;
  }
  switch (shape.target->axes()) {
    case 1: glTextureStorage1D(object.name(), shape.levels, format, width); break;
    case 2: glTextureStorage2D(object.name(), shape.levels, format, width, height); break;
    default: glTextureStorage3D(object.name(), shape.levels, format, width, height, depth);
  }
  object.texture->make_complete();
  return false;
}

bool allocate_with_no_samples(Object& /*object*/, const gl::TextureShape& shape) {
  const auto [width, height, depth] = gl::GlSize(shape.extent);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, 0, shape.format->internal_format, width, height);
  return false;
}

// Throws gl::Unavailable before anything has changed, for what this GL need not have.
void require_available(const gl::TextureShape& shape) {
  const Format& format = *shape.format;
  const bool is_usual = format.is_integer() || (format.encoding == Encoding::unorm && format.channel_bytes == 1);
  if (is_usual ||
      (!gl::current_version().es && !(shape.target->is_renderbuffer() && format.encoding == Encoding::snorm)))
    return;
  const gl::Texture trial({shape.target, shape.format, {1, 1, 1}});
  trial.write(Texels(format, {}));
  trial.read();
}

// Bound, and under its old name if it has one.
gl::Texture without_storage(World& world, const Step& step, const gl::TextureShape& shape) {
  auto& old = world.objects[step.objects[0]].texture;
  const gl::Kind kind = shape.target->is_renderbuffer() ? gl::Kind::renderbuffer : gl::Kind::texture;
  gl::Texture texture(old ? gl::Object(std::move(*old)) : gl::Object(kind), shape);
  texture.bind();
  if (old && kind == gl::Kind::texture) glTexParameteri(shape.target->binding(), GL_TEXTURE_BASE_LEVEL, 0);
  return texture;
}

void make_image(World& world, const Step& step, Allocation allocate) {
  gl::TextureShape shape = shape_made_by(step).of_texture();
  if (step.action->is(Mark::immutable)) shape.storage = gl::Storage::immutable;
  require_available(shape);

  gl::Texture made = world.is_by_gl_sharing() ? without_storage(world, step, shape) : world.route().make_texture(shape);
  Object& object = world.objects[step.objects[0]];
  const gl::Texture& texture = object.texture.emplace(std::move(made));
  object.content.clear();
  for (const auto plane : texture.planes())
    object.content.emplace(std::pair(plane.level, plane.face),
                           noise(*shape.format, texture.extent(plane.level), world.next_seed()));

  const bool is_written = world.is_by_gl_sharing() && allocate(object, shape);
  gl::check_errors("making an image");
  if (is_written) return;
  for (const auto plane : texture.planes()) texture.write(object.content_of(plane), plane);
}

Action making_image(std::string_view way, Allocation allocate, bool (*condition)(const Shape&)) {
  return remaking(Verb::make_image, way,
                  [allocate](World& world, const Step& step) { make_image(world, step, allocate); })
      .where([condition](const State&, const Step& step) { return condition(shape_made_by(step)); });
}

Action describing(std::string_view way, void (*describe)(GLenum binding, const Place&),
                  bool (*condition)(const Shape&)) {
  return gl_action(Verb::describe, way,
                   [describe](World& world, const Step& step) {
                     const Place place(world, step);
                     place.object.bind();
                     describe(place.shape.is_buffer() ? GL_ARRAY_BUFFER : place.shape.target->binding(), place);
                   })
      .where(shape_is(condition));
}

void label(GLenum binding, const Place& place) {
  const GLenum kind = place.shape.is_buffer() ? GL_BUFFER : binding == GL_RENDERBUFFER ? GL_RENDERBUFFER : GL_TEXTURE;
  glObjectLabel(kind, place.object.name(), -1, "shared");
}

bool any_shape(const Shape& /*shape*/) { return true; }
bool has_levels(const Shape& shape) { return shape.has_levels(); }
bool has_mipmaps(const Shape& shape) { return shape.levels > 1; }
bool has_a_new_name(const State& state, const Step& step) { return !state.objects().contains(step.objects[0]); }
// With another size, or after earlier storage, the guess is wrong, and some GLs then lose texels.
bool has_guessable_levels(const State& state, const Step& step) {
  const Shape shape = shape_made_by(step);
  return has_mipmaps(shape) && std::has_single_bit(shape.base.count()) && has_a_new_name(state, step);
}
bool is_sized(const Shape& shape) { return shape.format->packed_order == GL_NONE; }
bool may_have_named_storage(const Shape& shape) { return !shape.target->is_buffer() && is_sized(shape); }
// Some GLs go on sampling a texture's earlier storage.
bool may_be_allocated_by_name(const State& state, const Step& step) {
  return may_have_named_storage(shape_made_by(step)) && has_a_new_name(state, step);
}
bool may_be_filtered(const Shape& shape) { return shape.has_levels() && shape.format->encoding == Encoding::unorm; }
// Some GLs lose the layers of a 1D array whose levels they generated.
bool may_generate_levels(const Shape& shape) {
  return has_mipmaps(shape) && may_be_filtered(shape) && !shape.has_target(GL_TEXTURE_1D_ARRAY);
}

Actions making_of_buffers() {
  return {
      making_buffer("", [](const BufferStore& s) { glBufferData(s.binding, s.size, s.data, s.usage); }),
      making_buffer("empty_first",
                    [](const BufferStore& s) {
                      glBufferData(s.binding, s.size, nullptr, s.usage);
                      glBufferSubData(s.binding, 0, s.size, s.data);
                    }),
      making_buffer("named", [](const BufferStore& s) { glNamedBufferData(s.name, s.size, s.data, s.usage); })
          .needing(need::gl(4, 5)),
      making_buffer("immutable", [](const BufferStore& s) { glBufferStorage(s.binding, s.size, s.data, any_access); })
          .needing(need::gl(4, 4))
          .marked({Mark::immutable}),
      making_buffer("client_storage",
                    [](const BufferStore& s) {
                      glNamedBufferStorage(s.name, s.size, s.data,
                                           any_access | GL_CLIENT_STORAGE_BIT | GL_MAP_PERSISTENT_BIT);
                    })
          .needing(need::gl(4, 5))
          .marked({Mark::immutable}),
  };
}

Actions making_of_images() {
  return {
      making_image("", allocate_plainly, any_shape),
      making_image("with_data", define_with_data, has_levels),
      making_image("smallest_first", define_smallest_first, has_mipmaps)
          .where(has_guessable_levels)
          .using_feature(Feature::smallest_level_first),
      making_image("generated", generate_levels, may_generate_levels),
      making_image("immutable", allocate_plainly, [](const Shape& s) { return s.has_levels() && is_sized(s); })
          .needing(need::gl(4, 2) | need::gles(3, 0))
          .marked({Mark::immutable}),
      making_image("named", allocate_by_name, may_have_named_storage)
          .where(may_be_allocated_by_name)
          .needing(need::gl(4, 5))
          .marked({Mark::immutable}),
      making_image("no_samples", allocate_with_no_samples, [](const Shape& s) { return s.target->is_renderbuffer(); }),
  };
}

Actions descriptions() {
  Action raising = describing(
                       "base_level",
                       [](GLenum binding, const Place& place) {
                         glTexParameteri(binding, GL_TEXTURE_BASE_LEVEL, place.plane.level);
                       },
                       has_mipmaps)
                       .marked({Mark::base_level});
  raising.perform = [in_gl = raising.perform](World& world, const Step& step) {
    world.finish_releases();
    in_gl(world, step);
  };
  return {
      raising,
      describing(
          "linear",
          [](GLenum binding, const Place& place) {
            glTexParameteri(binding, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
            glTexParameteri(binding, GL_TEXTURE_MIN_FILTER,
                            has_mipmaps(place.shape) ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
          },
          may_be_filtered),
      describing(
          "no_mipmap_filter",
          [](GLenum binding, const Place&) { glTexParameteri(binding, GL_TEXTURE_MIN_FILTER, GL_NEAREST); },
          has_mipmaps),
      describing(
          "clamped",
          [](GLenum binding, const Place&) { glTexParameteri(binding, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE); },
          has_levels),
      describing(
          "max_lod", [](GLenum binding, const Place&) { glTexParameterf(binding, GL_TEXTURE_MAX_LOD, 0); },
          has_mipmaps),
      describing("label", label, any_shape).needing(need::gl(4, 3) | need::gles(3, 2)),
  };
}

}  // namespace

Actions making_actions() {
  Actions all{
      remaking(Verb::delete_object, "", [](World& world, const Step& step) { world.objects.erase(step.objects[0]); })};
  for (const auto part : {making_of_buffers, making_of_images, descriptions})
    std::ranges::move(part(), std::back_inserter(all));
  return all;
}

}  // namespace clgl::sequence
