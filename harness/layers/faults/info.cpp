#include <GL/glcorearb.h>

#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

void array_reported_as_3d(Table& table) {
  table.clGetGLObjectInfo = [](cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
    const cl_int status = next.clGetGLObjectInfo(memory, type, name);
    if (status == CL_SUCCESS && type && *type == CL_GL_OBJECT_TEXTURE2D_ARRAY) *type = CL_GL_OBJECT_TEXTURE3D;
    return status;
  };
}

void cube_face_not_reported(Table& table) {
  change_answer<&Table::clGetGLTextureInfo, CL_GL_TEXTURE_TARGET, GLenum>(table, [](cl_mem, GLenum& target) {
    if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z) {
      target = GL_TEXTURE_CUBE_MAP;
    }
  });
}

void mip_level_not_reported(Table& table) {
  change_answer<&Table::clGetGLTextureInfo, CL_GL_MIPMAP_LEVEL, GLint>(table, [](cl_mem, GLint& level) { level = 0; });
}

void context_info_names_no_device(Table& table) {
  change_answer<&Table::clGetGLContextInfoKHR, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, cl_device_id>(
      table, [](const cl_context_properties*, cl_device_id& device) { device = nullptr; });
}

void object_name_not_reported(Table& table) {
  table.clGetGLObjectInfo = [](cl_mem memory, cl_gl_object_type* type, cl_GLuint*) {
    return next.clGetGLObjectInfo(memory, type, nullptr);
  };
}

void texture_info_room_unchecked(Table& table) {
  table.clGetGLTextureInfo = [](cl_mem memory, cl_uint name, size_t, auto... rest) {
    return next.clGetGLTextureInfo(memory, name, sizeof(GLint), rest...);
  };
}

}  // namespace

Faults info_faults() {
  return {
      {"array-reported-as-3d", array_reported_as_3d},
      {"cube-face-not-reported", cube_face_not_reported},
      {"mip-level-not-reported", mip_level_not_reported},
      {"context-info-names-no-device", context_info_names_no_device},
      {"object-name-not-reported", object_name_not_reported},
      {"texture-info-room-unchecked", texture_info_room_unchecked},
  };
}

}  // namespace clgl::reference
