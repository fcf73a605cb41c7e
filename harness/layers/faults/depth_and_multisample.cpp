// The host cannot reach the texels of these images, so faults in what kernels see are put into the kernels.
#include <GL/glcorearb.h>

#include <algorithm>
#include <span>
#include <string>

#include "faults/application_gl.hpp"
#include "faults/fault.hpp"
#include "faults/hidden_extensions.hpp"

namespace clgl::reference {
namespace {

// In each program that has `marker`, calls of `function` go to a macro with these parameters and this body.
struct Substitution {
  std::string marker;
  std::string function;
  std::string macro;
};

void substitute_in_kernels(Table& table, const Substitution& wanted) {
  static const Substitution& substitution = *new Substitution(wanted);
  table.clCreateProgramWithSource = [](cl_context context, cl_uint count, const char** strings, const size_t* lengths,
                                       cl_int* error) {
    const auto& [marker, function, macro] = substitution;
    cl_program program = next.clCreateProgramWithSource(context, count, strings, lengths, error);
    if (!program || !is_reference(context)) return program;
    std::string source = ask_text(next.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
    if (source.find(marker) == std::string::npos) return program;
    next.clReleaseProgram(program);
    const std::string prefix = "faulty_";
    for (size_t at = 0; (at = source.find(function, at)) != std::string::npos; at += prefix.size() + function.size()) {
      source.insert(at, prefix);
    }
    source.insert(0, "#define " + prefix + function + macro + "\n");
    const char* text = source.c_str();
    return next.clCreateProgramWithSource(context, 1, &text, nullptr, error);
  };
}

const char* const depth_marker = "cl_khr_depth_images";
const char* const multisample_marker = "cl_khr_gl_msaa_sharing";

void depth_read_with_16_bits(Table& table) {
  substitute_in_kernels(table, {depth_marker, "read_imagef", "(...) (rint(read_imagef(__VA_ARGS__) * 65535) / 65535)"});
}

void depth_written_reversed(Table& table) {
  substitute_in_kernels(table,
                        {depth_marker, "write_imagef", "(image, at, depth) write_imagef(image, at, 1 - (depth))"});
}

void multisample_reads_first_sample(Table& table) {
  substitute_in_kernels(table, {multisample_marker, "read_imagef", "(image, at, sample) read_imagef(image, at, 0)"});
}

void multisample_has_one_sample_in_kernels(Table& table) {
  substitute_in_kernels(table, {multisample_marker, "get_image_num_samples", "(image) 1"});
}

void multisample_shows_planes_as_layers(Table& table) {
  substitute_in_kernels(table, {multisample_marker, "get_image_array_size",
                                "(image) (get_image_array_size(image) * get_image_num_samples(image))"});
}

cl_channel_order channel_order_of(cl_mem image) {
  return ask<cl_image_format>(next.clGetImageInfo, image, CL_IMAGE_FORMAT).image_channel_order;
}

template <class Function, class... Arguments>
void call_gl(const char* name, Arguments... arguments) {
  reinterpret_cast<Function>(loaded_gl_function(name))(arguments...);
}

// In the application's context.
void clear_stencil(cl_mem image) {
  cl_GLuint texture = 0;
  if (ask<cl_GLenum>(next.clGetGLTextureInfo, image, CL_GL_TEXTURE_TARGET) != GL_TEXTURE_2D) return;
  next.clGetGLObjectInfo(image, nullptr, &texture);
  const int bound = current_gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
  const GLint zero = 0;
  GLuint framebuffer = 0;
  call_gl<PFNGLGENFRAMEBUFFERSPROC>("glGenFramebuffers", 1, &framebuffer);
  call_gl<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer", GL_DRAW_FRAMEBUFFER, framebuffer);
  call_gl<PFNGLFRAMEBUFFERTEXTURE2DPROC>("glFramebufferTexture2D", GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT,
                                         GL_TEXTURE_2D, texture, 0);
  call_gl<PFNGLCLEARBUFFERIVPROC>("glClearBufferiv", GL_STENCIL, 0, &zero);
  call_gl<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer", GL_DRAW_FRAMEBUFFER, bound);
  call_gl<PFNGLDELETEFRAMEBUFFERSPROC>("glDeleteFramebuffers", 1, &framebuffer);
}

void release_clears_stencil(Table& table) {
  table.clEnqueueReleaseGLObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... rest) {
    const cl_int status = next.clEnqueueReleaseGLObjects(queue, count, list, rest...);
    if (status != CL_SUCCESS || !is_reference(queue) || !gl_context_is_current()) return status;
    for (cl_mem image : std::span(list, count)) {
      if (gl_type_of(image) == CL_GL_OBJECT_TEXTURE2D && channel_order_of(image) == CL_DEPTH_STENCIL)
        clear_stencil(image);
    }
    return status;
  };
}

void depth_stencil_not_listed(Table& table) {
  table.clGetSupportedImageFormats = [](cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                        cl_uint capacity, cl_image_format* list, cl_uint* count) {
    cl_uint listed = 0;
    const cl_int status = next.clGetSupportedImageFormats(context, flags, type, capacity, list, &listed);
    if (count) *count = listed;
    for (cl_image_format& format : std::span(list, list ? std::min(capacity, listed) : 0)) {
      if (format.image_channel_order == CL_DEPTH_STENCIL) format.image_channel_order = CL_DEPTH;
    }
    return status;
  };
}

void depth_stencil_made_without_gl(Table& table) {
  table.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format, auto... rest) {
    const cl_image_format depth_alone{CL_DEPTH, CL_FLOAT};
    const bool has_stencil = format && format->image_channel_order == CL_DEPTH_STENCIL;
    return next.clCreateImage(context, flags, has_stencil ? &depth_alone : format, rest...);
  };
}

void depth_filled_from_alpha(Table& table) {
  table.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* colour, auto... rest) {
    if (colour && channel_order_of(image) == CL_DEPTH) colour = &static_cast<const cl_float4*>(colour)->s[3];
    return next.clEnqueueFillImage(queue, image, colour, rest...);
  };
}

void unlisted_format_wrong_error(Table& table) {
  table.clCreateFromGLTexture = [](cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                   cl_GLuint name, cl_int* error) {
    cl_mem image = next.clCreateFromGLTexture(context, flags, target, level, name, error);
    if (error && *error == CL_INVALID_IMAGE_FORMAT_DESCRIPTOR) *error = CL_INVALID_GL_OBJECT;
    return image;
  };
}

bool has_samples(cl_mem image) { return ask<cl_uint>(next.clGetImageInfo, image, CL_IMAGE_NUM_SAMPLES) > 0; }

void multisample_read_by_host(Table& table) {
  table.clEnqueueReadImage = [](cl_command_queue queue, cl_mem image, auto... rest) {
    const cl_int status = next.clEnqueueReadImage(queue, image, rest...);
    return status == CL_INVALID_OPERATION && has_samples(image) ? CL_SUCCESS : status;
  };
}

// A depth format is then one that the table does not list, which a driver may share all the same.
void no_depth_or_multisample(Table& table) {
  hide_extensions(table, {"cl_khr_gl_depth_images", "cl_khr_gl_msaa_sharing"});
  table.clCreateFromGLTexture = [](cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                   cl_GLuint name, cl_int* error) -> cl_mem {
    const bool multisample = target == GL_TEXTURE_2D_MULTISAMPLE || target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
    if (multisample && is_reference(context)) return failure(CL_INVALID_VALUE, error);
    return next.clCreateFromGLTexture(context, flags, target, level, name, error);
  };
}

}  // namespace

Faults depth_and_multisample_faults() {
  return {
      {"depth-read-with-16-bits", depth_read_with_16_bits},
      {"depth-written-reversed", depth_written_reversed},
      {"release-clears-stencil", release_clears_stencil},
      {"depth-stencil-not-listed", depth_stencil_not_listed},
      {"depth-stencil-made-without-gl", depth_stencil_made_without_gl},
      {"depth-filled-from-alpha", depth_filled_from_alpha},
      {"unlisted-format-is-bad-object", unlisted_format_wrong_error},
      {"multisample-without-depth", [](Table& table) { hide_extensions(table, {"cl_khr_gl_depth_images"}); }},
      {"multisample-reads-first-sample", multisample_reads_first_sample},
      {"multisample-count-wrong-in-kernels", multisample_has_one_sample_in_kernels},
      {"multisample-layers-wrong-in-kernels", multisample_shows_planes_as_layers},
      {"multisample-read-by-host", multisample_read_by_host},
      {"legal-no-depth-or-multisample", no_depth_or_multisample},
  };
}

}  // namespace clgl::reference
