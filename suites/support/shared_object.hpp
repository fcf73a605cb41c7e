#pragma once

#include "fixture/test.hpp"

namespace clgl {

enum class ObjectKind { buffer, texture, renderbuffer };

// Each kind, with what the test declares for it.
Cases<ObjectKind> object_kinds(const Traits& buffer = {}, const Traits& texture = {}, const Traits& renderbuffer = {});
Cases<cl_mem_flags> access_flags();

// A small GL object of any kind, seen as bytes, for the tests to which the kind should make no difference.
class GlObject {
 public:
  static constexpr Extent extent{64, 48};
  static constexpr std::size_t size = extent.width * extent.height * 4;

  explicit GlObject(ObjectKind kind, Seed seed = Seed::first, const Route& route = gl_sharing_route());

  // What it held when it was made.
  const Bytes& content() const { return content_; }
  GLuint name() const { return buffer ? buffer->name() : image->name(); }
  Bytes read_in_gl() const;
  void write_in_gl(const Bytes& bytes) const;
  void delete_in_gl() { buffer ? buffer->destroy() : image->destroy(); }

  // The clCreateFromGL call for its kind, unchecked.
  cl_mem create_from(cl_context context, cl_mem_flags flags, GLuint gl_name, cl_int* errcode_ret) const;

  std::optional<gl::Buffer> buffer;
  std::optional<gl::Texture> image;

 private:
  Bytes content_;
};

// One that is wrapped as well. It is not acquired.
class SharedObject : public GlObject {
 public:
  SharedObject(SharingCompute& sharing, ObjectKind kind, Seed seed = Seed::first,
               cl_mem_flags flags = CL_MEM_READ_WRITE);

  operator cl_mem() const { return memory; }
  const cl_mem* address() const { return memory.address(); }

  // Makes `memory` anew.
  void wrap(cl_mem_flags flags = CL_MEM_READ_WRITE);

  // On the context's own queue, unless another is given.
  Bytes read_in_cl(cl_command_queue queue = nullptr) const;
  // Adds to each byte with a kernel, and does not wait for it.
  cl::Event add_in_cl(cl_uchar amount, cl_command_queue queue = nullptr, cl::WaitList after = {}) const;

  cl::Memory memory;

 private:
  SharingCompute& sharing_;
};

}  // namespace clgl
