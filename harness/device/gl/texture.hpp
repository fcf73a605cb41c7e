#pragma once

#include <optional>
#include <stdexcept>

#include "gl/texture_target.hpp"

namespace clgl::gl {

// This GL lacks something that its specification leaves optional, so a test that needs it does not apply.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Storage { redefinable, immutable };

struct TextureShape {
  const Target* target = &target_named("2d");
  const Format* format = &format_named("rgba8");
  Extent extent{19, 13, 5};  // fitted to the target
  int levels = 1;
  Storage storage = Storage::redefinable;
};

// One face of one level. With no face it is the one that the texture's target names.
struct Plane {
  int level = 0;
  const Target* face = nullptr;
};

// A complete texture of any target, or a renderbuffer. Texels go in and out bit for bit, with no shader involved.
// Throws Unavailable for a format or size that GL need not have. Any other error of GL is a std::runtime_error.
class Texture : public Object {
 public:
  explicit Texture(TextureShape shape);

  const Target& target() const { return *shape_.target; }
  const Format& format() const { return *shape_.format; }
  Extent extent(int level = 0) const { return target().level_extent(shape_.extent, level); }
  std::vector<Plane> planes() const;

  void bind() const;
  void write(const Texels& texels, Plane plane = {}) const;
  Texels read(Plane plane = {}) const;

  // Makes it the colour attachment of the framebuffer bound to `framebuffer_target`.
  void attach(GLenum framebuffer_target, Plane plane = {}, std::size_t layer = 0) const;

 private:
  GLenum face_target(Plane plane) const { return (plane.face != nullptr ? *plane.face : target()).gl_target; }
  void allocate();
  void define(Plane plane) const;
  void blit_in(const Texels& texels) const;
  Texels read_through_framebuffer(Plane plane) const;
  Texels read_as_integers(Plane plane) const;

  TextureShape shape_;
  std::optional<Buffer> store_;  // of a buffer texture
};

// Draws go to the texture, all of it, for as long as this lives.
class RenderTarget {
 public:
  explicit RenderTarget(const Texture& texture);

 private:
  Object framebuffer_{Kind::framebuffer};
};

}  // namespace clgl::gl
