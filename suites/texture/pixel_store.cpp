// The pixel-store state that an application leaves set, which a driver that copies through GL must not pick up.
#include "texture/texture_test.hpp"

namespace clgl {
namespace {

enum class Leftover { row_lengths, skips, alignments, swapped_bytes, pixel_buffers };

Cases<Leftover> leftovers() {
  return {{"row_lengths", Leftover::row_lengths},
          {"skips", Leftover::skips},
          {"alignments", Leftover::alignments},
          {"swapped_bytes", Leftover::swapped_bytes, desktop_gl()},
          {"pixel_buffers", Leftover::pixel_buffers}};
}

Cases<const Target*> pixel_store_targets() {
  auto cases = targets({"2d", "cubeny", "2darray", "3d", "renderbuffer"});
  for (auto& each : cases)
    each.traits = combined({each.traits, covers(each.value->is_renderbuffer() ? "RB-07" : "TEX-20")});
  return cases;
}

std::map<GLenum, GLint> settings_of(Leftover leftover) {
  switch (leftover) {
    case Leftover::row_lengths:
      return {{GL_PACK_ROW_LENGTH, 7}, {GL_UNPACK_ROW_LENGTH, 7}, {GL_UNPACK_IMAGE_HEIGHT, 5}};
    case Leftover::skips:
      return {{GL_PACK_SKIP_PIXELS, 1},
              {GL_PACK_SKIP_ROWS, 1},
              {GL_UNPACK_SKIP_PIXELS, 1},
              {GL_UNPACK_SKIP_ROWS, 1},
              {GL_UNPACK_SKIP_IMAGES, 1}};
    case Leftover::alignments: return {{GL_PACK_ALIGNMENT, 8}, {GL_UNPACK_ALIGNMENT, 8}};
    case Leftover::swapped_bytes: return {{GL_PACK_SWAP_BYTES, GL_TRUE}, {GL_UNPACK_SWAP_BYTES, GL_TRUE}};
    default: return {};
  }
}

// Sets the state for a scope.
class LeftSet {
 public:
  explicit LeftSet(Leftover leftover) {
    gl::clear_errors();
    for (const auto& [name, value] : settings_of(leftover)) {
      glGetIntegerv(name, &before_[name]);
      glPixelStorei(name, value);
    }
    if (leftover == Leftover::pixel_buffers) {
      pixel_buffer_.emplace(noise(1 << 16, Seed::third));
      for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
        glBindBuffer(target, pixel_buffer_->name());
    }
    gl::check_errors("setting the pixel-store state");
  }
  LeftSet(const LeftSet&) = delete;
  LeftSet& operator=(const LeftSet&) = delete;
  ~LeftSet() {
    for (const auto& [name, value] : before_) glPixelStorei(name, value);
  }

 private:
  std::map<GLenum, GLint> before_;
  std::optional<gl::Buffer> pixel_buffer_;  // deleting it unbinds it
};

}  // namespace

using PixelStore = TextureTest;

// Texels of two bytes in rows of 19, so that alignment and byte order both matter.
CLGL_TEST_P(PixelStore, DoesNotReachSharedTexels, cross(pixel_store_targets(), leftovers()), may_corrupt()) {
  FilledTexture texture(route(), {param.first, &format_named("r16ui")});
  {
    const LeftSet state(param.second);
    const auto image = share_checked(texture);
    const auto held = acquire({image});
    ASSERT_TEXELS(read_by_host(compute(), image, texture.format()), texture.content()) << ", in clEnqueueReadImage";
    write_by_host(compute(), image, texture.content() = noise(texture.format(), texture.extent(), Seed::second));
  }
  texture.expect_content_in_gl();
}

}  // namespace clgl
