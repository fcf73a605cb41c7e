// clCreateFromGL* and the queries on their results. A shared object is an ordinary one of the same shape, and a record.
#include <algorithm>

#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/base_formats.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/records.hpp"
#include "reference/driver/stand_ins.hpp"
#include "reference/gl/depth.hpp"

namespace clgl::reference {
namespace {

cl_mem create_image_for(SharedObject& shared, cl_mem_flags flags, cl_mem_object_type type) {
  if (shared.storage.samples > 0 || depth_format(shared.storage.internal_format)) {
    return create_stand_in(shared.context, flags, shared.object, shared.storage);
  }
  const auto format = shared.storage.format();
  if (!format) throw Refusal{CL_INVALID_IMAGE_FORMAT_DESCRIPTOR};
  require_base_format(shared.context, flags, type, format->cl, to_string(shared.object));
  const Extent& extent = shared.storage.extent;
  const bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  cl_image_desc description{type, extent.width, extent.height};
  (is_array ? description.image_array_size : description.image_depth) = extent.depth;
  if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    shared.texel_buffer = checked(next.clCreateBuffer, shared.context, flags, extent.width * format->size, nullptr);
    description.buffer = shared.texel_buffer;
  }
  if (cl_mem image = next.clCreateImage(shared.context, flags, &format->cl, &description, nullptr, nullptr)) {
    return image;
  }
  if (shared.texel_buffer) next.clReleaseMemObject(shared.texel_buffer);
  refuse(CL_OUT_OF_RESOURCES, to_string(shared.object) + " is too large for the device");
}

cl_mem share(cl_context context, cl_mem_flags flags, const GlObject& object, bool target_is_allowed, cl_int* error) {
  return created(error, [&] {
    const auto group = share_group_of(context);
    if (flags == 0) flags = CL_MEM_READ_WRITE;
    require(flags == CL_MEM_READ_WRITE || flags == CL_MEM_READ_ONLY || flags == CL_MEM_WRITE_ONLY, CL_INVALID_VALUE);
    const auto kind = kind_of(object);
    if (!kind || !target_is_allowed) throw Refusal{CL_INVALID_VALUE};

    const std::shared_ptr<SharedObject> shared(new SharedObject{context, object, {}, kind->gl_type, nullptr});
    // Another context need not see an object until the one that made it has finished.
    if (const Gl* gl = group->callers_gl()) gl->Finish();
    group->run([&](const Gl& gl) { shared->storage = inspect(gl, object); });
    cl_mem memory = object.is_buffer()
                        ? checked(next.clCreateBuffer, context, flags, shared->storage.extent.width, nullptr)
                        : create_image_for(*shared, flags, kind->cl_type);
    records().objects.add(memory, shared);
    tracker().record_shared(memory, context, checks::gl_name(object));
    records().contexts.retain(context);
    return memory;
  });
}

cl_mem CL_API_CALL from_buffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) {
  if (is_foreign(context)) return next.clCreateFromGLBuffer(context, flags, name, error);
  return share(context, flags, {GL_COPY_READ_BUFFER, name}, true, error);
}

cl_mem CL_API_CALL from_renderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) {
  if (is_foreign(context)) return next.clCreateFromGLRenderbuffer(context, flags, name, error);
  return share(context, flags, {GL_RENDERBUFFER, name}, true, error);
}

template <auto entry, auto allows>
cl_mem CL_API_CALL from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                cl_GLuint name, cl_int* error) {
  if (is_foreign(context)) return (next.*entry)(context, flags, target, level, name, error);
  const GlObject texture{target, name, level};
  return share(context, flags, texture, allows(texture), error);
}

cl_int CL_API_CALL get_object_info(cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
  if (is_foreign(memory)) return next.clGetGLObjectInfo(memory, type, name);
  const auto shared = records().objects.find(memory);
  if (!shared) return memory ? CL_INVALID_GL_OBJECT : CL_INVALID_MEM_OBJECT;
  if (type) *type = shared->type;
  if (name) *name = shared->object.name;
  return CL_SUCCESS;
}

cl_int CL_API_CALL get_texture_info(cl_mem memory, cl_gl_texture_info name, size_t capacity, void* value,
                                    size_t* size) {
  if (is_foreign(memory)) return next.clGetGLTextureInfo(memory, name, capacity, value, size);
  const auto shared = records().objects.find(memory);
  if (!shared || !shared->object.is_texture()) return memory ? CL_INVALID_GL_OBJECT : CL_INVALID_MEM_OBJECT;
  if (!value && !size) return CL_INVALID_VALUE;
  const Reply reply{capacity, value, size};
  switch (name) {
    case CL_GL_TEXTURE_TARGET: return reply.with(shared->object.target);
    case CL_GL_MIPMAP_LEVEL: return reply.with(shared->object.level);
    case CL_GL_NUM_SAMPLES: return reply.with(std::max(static_cast<GLsizei>(shared->storage.samples), 1));
    default: return CL_INVALID_VALUE;
  }
}

}  // namespace

void install_objects(Table& table) {
  table.clCreateFromGLBuffer = from_buffer;
  table.clCreateFromGLRenderbuffer = from_renderbuffer;
  table.clCreateFromGLTexture = from_texture<&Table::clCreateFromGLTexture, any_texture>;
  table.clCreateFromGLTexture2D = from_texture<&Table::clCreateFromGLTexture2D, flat_texture>;
  table.clCreateFromGLTexture3D = from_texture<&Table::clCreateFromGLTexture3D, volume_texture>;
  table.clGetGLObjectInfo = get_object_info;
  table.clGetGLTextureInfo = get_texture_info;
}

}  // namespace clgl::reference
