// Mutants of the clCreateFromGL calls, and of what their results say of themselves.
#include <GL/glcorearb.h>

#include <atomic>
#include <tuple>

#include "faults/application_gl.hpp"
#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

// Each of the three calls refuses with `code` where `applies(flags, errcode_ret)`.
template <cl_int code, class Condition>
void refuse_wraps(Table& table, Condition /*applies*/) {
  static constexpr auto wrap = [](auto create, cl_context context, cl_mem_flags flags, auto... rest) -> cl_mem {
    cl_int* error = std::get<cl_int*>(std::tuple(rest...));
    return Condition{}(flags, error) ? failure(code, error) : create(context, flags, rest...);
  };
  table.clCreateFromGLBuffer = [](auto... arguments) { return wrap(next.clCreateFromGLBuffer, arguments...); };
  table.clCreateFromGLTexture = [](auto... arguments) { return wrap(next.clCreateFromGLTexture, arguments...); };
  table.clCreateFromGLRenderbuffer = [](auto... arguments) {
    return wrap(next.clCreateFromGLRenderbuffer, arguments...);
  };
}

void write_only_refused(Table& table) {
  refuse_wraps<CL_INVALID_VALUE>(table, [](cl_mem_flags flags, cl_int*) { return flags == CL_MEM_WRITE_ONLY; });
}

void wrap_needs_an_error_code(Table& table) {
  refuse_wraps<CL_INVALID_VALUE>(table, [](cl_mem_flags, cl_int* error) { return error == nullptr; });
}

// A store that starts with zeros is taken for one that was never written.
void unwritten_buffer_refused(Table& table) {
  table.clCreateFromGLBuffer = [](cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) -> cl_mem {
    const auto read = reinterpret_cast<PFNGLGETNAMEDBUFFERSUBDATAPROC>(loaded_gl_function("glGetNamedBufferSubData"));
    cl_ulong start = 1;
    if (read) read(name, 0, sizeof start, &start);
    return start == 0 ? failure(CL_INVALID_GL_OBJECT, error) : next.clCreateFromGLBuffer(context, flags, name, error);
  };
}

void higher_level_wrong_error(Table& table) {
  table.clCreateFromGLTexture = [](cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                   cl_GLuint name, cl_int* error) -> cl_mem {
    if (level != 0) return failure(CL_INVALID_VALUE, error);
    return next.clCreateFromGLTexture(context, flags, target, level, name, error);
  };
}

// The image is one of OpenCL's own, so there is nothing to hand over.
std::atomic<cl_mem> blank_image;

template <auto entry>
void share_unlisted_formats_blank(Table& table) {
  table.*entry = [](cl_context context, cl_mem_flags flags, auto... rest) {
    cl_int* error = std::get<cl_int*>(std::tuple(rest...));
    cl_mem image = (next.*entry)(context, flags, rest...);
    if (!error || *error != CL_INVALID_IMAGE_FORMAT_DESCRIPTOR) return image;
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, 1, 1};
    cl_uint black = 0;
    return blank_image =
               next.clCreateImage(context, flags | CL_MEM_COPY_HOST_PTR, &format, &description, &black, error);
  };
}

template <auto entry>
void pass_over_the_blank_image(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... rest) {
    const bool is_blank = count == 1 && list && list[0] == blank_image;
    return (next.*entry)(queue, is_blank ? 0 : count, is_blank ? nullptr : list, rest...);
  };
}

void unlisted_format_blank(Table& table) {
  share_unlisted_formats_blank<&Table::clCreateFromGLTexture>(table);
  share_unlisted_formats_blank<&Table::clCreateFromGLRenderbuffer>(table);
  pass_over_the_blank_image<&Table::clEnqueueAcquireGLObjects>(table);
  pass_over_the_blank_image<&Table::clEnqueueReleaseGLObjects>(table);
}

void object_type_off_by_one(Table& table) {
  table.clGetGLObjectInfo = [](cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
    const cl_int status = next.clGetGLObjectInfo(memory, type, name);
    if (status == CL_SUCCESS && type) ++*type;
    return status;
  };
}

const bool added = add_mutants({
    {"write-only-wrap-refused", write_only_refused},
    {"wrap-needs-an-error-code", wrap_needs_an_error_code},
    {"unwritten-buffer-refused", unwritten_buffer_refused},
    {"higher-level-wrong-error", higher_level_wrong_error},
    {"unlisted-format-blank", unlisted_format_blank},
    {"object-type-off-by-one", object_type_off_by_one},
});

}  // namespace
}  // namespace clgl::reference
