#pragma once

#include <memory>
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

using Origin = std::array<std::size_t, 3>;

// A size or a place, as GL takes it.
struct GlSize {
  explicit GlSize(const std::array<std::size_t, 3>& axes)
      : width(static_cast<GLsizei>(axes[0])),
        height(static_cast<GLsizei>(axes[1])),
        depth(static_cast<GLsizei>(axes[2])) {}
  explicit GlSize(Extent extent) : GlSize(extent.box().region) {}
  GLsizei width, height, depth;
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
  // Takes over a name, for a caller that makes the storage itself: by allocate(), or by its own calls and
  // make_complete().
  Texture(Object name, TextureShape shape);

  const Target& target() const { return *shape_.target; }
  const Format& format() const { return *shape_.format; }
  Extent extent(int level = 0) const { return target().level_extent(shape_.extent, level); }
  std::vector<Plane> planes() const;

  // Holds what a route made beside the texture, for as long as this lives.
  void keep(std::shared_ptr<const void> companion) { companion_ = std::move(companion); }

  void bind() const;
  void write(const Texels& texels, Plane plane = {}, const Origin& origin = {}) const;
  Texels read(Plane plane = {}) const;

  // Makes it the colour attachment of the framebuffer bound to `framebuffer_target`.
  void attach(GLenum framebuffer_target, Plane plane = {}, std::size_t layer = 0) const;

  // Throws for the error, if any, of the call that has just made the storage.
  void check_storage(std::string_view doing) const;

  // These work on the bound texture.
  void allocate();
  void define(Plane plane, const Texels* texels = nullptr) const;
  void make_complete() const;
  // From host memory, or from an offset into the bound GL_PIXEL_UNPACK_BUFFER, in the layout that upload_form() gives.
  void write_box(Plane plane, const cl::Box& box, const void* data) const;
  Texels upload_form(const Texels& texels) const;

  Texels read_through_framebuffer(Plane plane) const;
  GLenum face_target(Plane plane) const { return (plane.face != nullptr ? *plane.face : target()).gl_target; }

 private:
  void blit_in(const Texels& texels, const Origin& origin) const;
  Texels read_as_integers(Plane plane) const;

  TextureShape shape_;
  std::optional<Buffer> store_;  // of a buffer texture
  std::shared_ptr<const void> companion_;
};

// Draws go to the texture, all of it, for as long as this lives.
class RenderTarget {
 public:
  explicit RenderTarget(const Texture& texture);

 private:
  Object framebuffer_{Kind::framebuffer};
};

}  // namespace clgl::gl
