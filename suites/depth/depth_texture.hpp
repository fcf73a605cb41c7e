#pragma once

#include "support/depth_formats.hpp"
#include "support/image_description.hpp"

namespace clgl {

// A depth texture or renderbuffer with other data in each texel, which remembers what it should hold. All six faces of
// a cube are remembered, as layers.
class DepthTexture : public gl::Object {
 public:
  DepthTexture(const Target& target, const DepthFormat& format, Seed seed = Seed::first);

  const Target& target() const { return target_; }
  const DepthFormat& format() const { return format_; }
  Extent extent() const { return extent_; }
  ImageDescription description() const { return {.type = target_.image_type, .extent = extent_, .is_depth = true}; }

  // Other depths and stencil values, through GL.
  void refill(Seed seed);

  // Unchecked, with cl::errcode().
  cl_mem try_to_share(cl_context context, cl_mem_flags flags) const;

  // Of the part that is shared.
  Texels depths() const { return depths_.part({first_shared(), extent_.box().region}); }
  void remember(const Texels& written, const gl::Origin& origin = {});

  void expect_depths_in_gl(std::uint32_t steps = 0) const;
  void expect_stencil_in_gl() const;

 private:
  gl::Origin first_shared() const;
  GLenum face_target(std::size_t face) const {
    return (target_.is_cube_face() ? cube_faces()[face] : target_).gl_target;
  }
  std::size_t offset_of(std::size_t layer) const { return depths_.index(0, 0, layer) * format_.texel_bytes; }
  void allocate() const;
  void upload(const Bytes& texels) const;
  void blit_from(const DepthTexture& source) const;
  void attach(std::size_t layer) const;
  Bytes read() const;

  const Target& target_;
  const DepthFormat& format_;
  Extent extent_;
  Texels depths_;
  Texels stencil_;
};

// Between depths and the layout that both APIs give the texels of a CL_DEPTH image.
Bytes packed(const DepthFormat& format, const Texels& depths);
Texels depths_in(const DepthFormat& format, const Bytes& texels, Extent extent);

}  // namespace clgl
