#include "gl/texture_target.hpp"

#include <algorithm>

namespace clgl {
namespace {

constexpr Target target_table[] = {
    {"cubepx", GL_TEXTURE_CUBE_MAP_POSITIVE_X, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {"cubenx", GL_TEXTURE_CUBE_MAP_NEGATIVE_X, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {"cubepy", GL_TEXTURE_CUBE_MAP_POSITIVE_Y, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {"cubeny", GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {"cubepz", GL_TEXTURE_CUBE_MAP_POSITIVE_Z, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {"cubenz", GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {"1d", GL_TEXTURE_1D, CL_MEM_OBJECT_IMAGE1D, CL_GL_OBJECT_TEXTURE1D},
    {"1darray", GL_TEXTURE_1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_GL_OBJECT_TEXTURE1D_ARRAY},
    {"buffer", GL_TEXTURE_BUFFER, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_GL_OBJECT_TEXTURE_BUFFER},
    {"2d", GL_TEXTURE_2D, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {"rectangle", GL_TEXTURE_RECTANGLE, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {"2darray", GL_TEXTURE_2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_GL_OBJECT_TEXTURE2D_ARRAY},
    {"3d", GL_TEXTURE_3D, CL_MEM_OBJECT_IMAGE3D, CL_GL_OBJECT_TEXTURE3D},
    {"renderbuffer", GL_RENDERBUFFER, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_RENDERBUFFER},
};

}  // namespace

int Target::axes() const {
  if (image_type == CL_MEM_OBJECT_IMAGE1D || image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) return 1;
  return image_type == CL_MEM_OBJECT_IMAGE2D || image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 2 : 3;
}

Extent Target::fit(Extent wanted) const {
  if (is_cube_face()) return {wanted.width, wanted.width};
  return {wanted.width, axes() > 1 ? wanted.height : 1, axes() > 2 ? wanted.depth : 1};
}

Extent Target::level_extent(Extent base, int level) const {
  const auto halved = [level](std::size_t size) { return std::max<std::size_t>(size >> level, 1); };
  return {halved(base.width), gl_target == GL_TEXTURE_1D_ARRAY ? base.height : halved(base.height),
          gl_target == GL_TEXTURE_2D_ARRAY ? base.depth : halved(base.depth)};
}

std::span<const Target> image_targets() { return target_table; }

std::span<const Target> cube_faces() { return image_targets().first(6); }

const Target& target_named(std::string_view name) {
  for (const auto& target : target_table) {
    if (target.name == name) return target;
  }
  throw std::invalid_argument("no target is named " + std::string(name));
}

}  // namespace clgl
