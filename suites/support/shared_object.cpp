#include "support/shared_object.hpp"

#include "fixture/temporary.hpp"

namespace clgl {

Cases<ObjectKind> object_kinds(const Traits& buffer, const Traits& texture, const Traits& renderbuffer) {
  return {{"buffer", ObjectKind::buffer, combined({buffer, shares_buffers()})},
          {"texture", ObjectKind::texture, combined({texture, needs(need::images(), need::cl(1, 2))})},
          {"renderbuffer", ObjectKind::renderbuffer,
           combined({renderbuffer, shares_images_of(target_named("renderbuffer")), needs(need::images())})}};
}

Cases<cl_mem_flags> access_flags() {
  return {{"read_only", CL_MEM_READ_ONLY}, {"write_only", CL_MEM_WRITE_ONLY}, {"read_write", CL_MEM_READ_WRITE}};
}

GlObject::GlObject(ObjectKind kind, Seed seed, const Route& route) : content_(noise(size, seed)) {
  if (kind == ObjectKind::buffer) {
    buffer.emplace(route.make_buffer(size));
  } else {
    // An integer format, because it has one channel order in OpenCL and no conversion anywhere.
    image.emplace(route.make_texture(
        {&target_named(kind == ObjectKind::texture ? "2d" : "renderbuffer"), &format_named("rgba8ui"), extent}));
  }
  write_in_gl(content_);
  glFinish();
}

Bytes GlObject::read_in_gl() const { return buffer ? buffer->read() : image->read().bytes(); }

void GlObject::write_in_gl(const Bytes& bytes) const {
  if (buffer) return buffer->write(bytes);
  Texels texels(image->format(), extent);
  texels.bytes() = bytes;
  image->write(texels);
}

cl_mem GlObject::create_from(cl_context context, cl_mem_flags flags, GLuint gl_name, cl_int* errcode_ret) const {
  if (buffer) return clCreateFromGLBuffer(context, flags, gl_name, errcode_ret);
  if (image->target().is_renderbuffer()) return clCreateFromGLRenderbuffer(context, flags, gl_name, errcode_ret);
  return clCreateFromGLTexture(context, flags, GL_TEXTURE_2D, 0, gl_name, errcode_ret);
}

SharedObject::SharedObject(SharingCompute& sharing, ObjectKind kind, Seed seed, cl_mem_flags flags)
    : GlObject(kind, seed, sharing.route()), sharing_(sharing) {
  wrap(flags);
  glFinish();  // a driver may have queued GL work of its own
}

void SharedObject::wrap(cl_mem_flags flags) {
  memory = buffer ? sharing_.wrap(*buffer, flags) : sharing_.wrap(*image, flags);
}

Bytes SharedObject::read_in_cl(cl_command_queue queue) const {
  if (buffer) return sharing_.read(memory, queue);
  Bytes bytes(size);
  const auto [origin, region] = extent.box();
  check(clEnqueueReadImage(queue != nullptr ? queue : sharing_.queue(), memory, CL_TRUE, origin.data(), region.data(),
                           0, 0, bytes.data(), 0, nullptr, nullptr));
  return bytes;
}

cl::Event SharedObject::add_in_cl(cl_uchar amount, cl_command_queue queue, cl::WaitList after) const {
  if (queue == nullptr) queue = sharing_.queue();
  if (buffer) return sharing_.add_by_kernel(memory, amount, queue, after);
  const Temporary bytes(sharing_.make_buffer(size));
  const auto [origin, region] = extent.box();
  cl::Event copied;
  check(clEnqueueCopyImageToBuffer(queue, memory, bytes, origin.data(), region.data(), 0,
                                   static_cast<cl_uint>(after.size()), cl::list_or_null(after), copied.receive()));
  const cl::Event added = sharing_.add_by_kernel(bytes, amount, queue, {copied.address(), 1});
  check(clEnqueueCopyBufferToImage(queue, bytes, memory, 0, origin.data(), region.data(), 1, added.address(),
                                   copied.receive()));
  return copied;
}

}  // namespace clgl
