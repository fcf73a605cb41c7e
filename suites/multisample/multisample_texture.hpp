#pragma once

#include "support/depth_formats.hpp"
#include "support/image_description.hpp"

namespace clgl {

// It has a colour format or a depth format.
struct MultisampleShape {
  GLenum target = GL_TEXTURE_2D_MULTISAMPLE;
  const Format* colour = nullptr;
  const DepthFormat* depth = nullptr;
  GLsizei samples = 4;       // GL may give more
  Extent extent{19, 13, 3};  // the layers count only in an array

  bool is_array() const { return target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY; }
};

// A multisample texture with other data in each sample of each texel, which remembers what it should hold. Throws
// gl::Unavailable for a format or a count of samples that GL need not have.
class MultisampleTexture : public gl::Object {
 public:
  explicit MultisampleTexture(const MultisampleShape& shape);

  const MultisampleShape& shape() const { return shape_; }
  std::size_t samples() const { return samples_; }
  ImageDescription description() const;

  // Plane `layer * samples() + sample` holds one sample of each texel. Depths are as support/depth_formats.hpp has
  // them.
  const Texels& content() const { return content_; }
  void redraw(Seed seed);

  // Unchecked, with cl::errcode().
  cl_mem try_to_share(cl_context context, cl_mem_flags flags = CL_MEM_READ_ONLY, GLint level = 0) const;

 private:
  std::size_t allocate() const;
  void attach(std::size_t layer) const;
  void draw_planes(const Texels& planes) const;

  MultisampleShape shape_;
  Extent extent_;
  std::size_t samples_;
  Texels content_;
};

}  // namespace clgl
