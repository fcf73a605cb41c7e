#include "layer/gl_object.hpp"

namespace clgl::reference {

std::optional<ObjectKind> kind_of(const GlObject& object) {
  if (object.target == GL_TEXTURE_CUBE_MAP) return std::nullopt;
  switch (object.binding_point()) {
    case GL_COPY_READ_BUFFER: return ObjectKind{CL_GL_OBJECT_BUFFER, CL_MEM_OBJECT_BUFFER};
    case GL_RENDERBUFFER: return ObjectKind{CL_GL_OBJECT_RENDERBUFFER, CL_MEM_OBJECT_IMAGE2D};
    case GL_TEXTURE_1D: return ObjectKind{CL_GL_OBJECT_TEXTURE1D, CL_MEM_OBJECT_IMAGE1D};
    case GL_TEXTURE_1D_ARRAY: return ObjectKind{CL_GL_OBJECT_TEXTURE1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY};
    case GL_TEXTURE_BUFFER: return ObjectKind{CL_GL_OBJECT_TEXTURE_BUFFER, CL_MEM_OBJECT_IMAGE1D_BUFFER};
    case GL_TEXTURE_2D:
    case GL_TEXTURE_2D_MULTISAMPLE:
    case GL_TEXTURE_RECTANGLE:
    case GL_TEXTURE_CUBE_MAP: return ObjectKind{CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D};
    case GL_TEXTURE_2D_MULTISAMPLE_ARRAY:
    case GL_TEXTURE_2D_ARRAY: return ObjectKind{CL_GL_OBJECT_TEXTURE2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY};
    case GL_TEXTURE_3D: return ObjectKind{CL_GL_OBJECT_TEXTURE3D, CL_MEM_OBJECT_IMAGE3D};
    default: return std::nullopt;
  }
}

}  // namespace clgl::reference
