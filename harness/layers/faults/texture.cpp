#include <GL/glcorearb.h>

#include <algorithm>
#include <atomic>

#include "faults/application_gl.hpp"
#include "faults/damage.hpp"
#include "faults/fault.hpp"
#include "layer/host_access.hpp"

namespace clgl::reference {
namespace {

struct Wrap {
  cl_context context;
  cl_mem_flags flags;
  cl_GLenum target;
  cl_GLint level;
  cl_GLuint name;

  cl_mem operator()() const { return checked(next.clCreateFromGLTexture, context, flags, target, level, name); }
};

// `change(wrap)` may alter the arguments, call `wrap()` or throw a Refusal.
template <class Change>
void change_wrap(Table& table, Change /*change*/) {
  table.clCreateFromGLTexture = [](cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                   cl_GLuint name, cl_int* error) {
    return created(error, [&] { return Change{}(Wrap{context, flags, target, level, name}); });
  };
}

cl_mem refused_if(bool condition, cl_mem image, cl_int code) {
  if (condition) next.clReleaseMemObject(image);
  require(!condition, code);
  return image;
}

bool is_shared_texture(cl_mem memory) {
  const cl_gl_object_type type = gl_type_of(memory);
  return type != CL_GL_OBJECT_BUFFER && type != CL_GL_OBJECT_RENDERBUFFER && type != CL_GL_OBJECT_TEXTURE_BUFFER;
}

cl_channel_type channel_type(cl_mem image) {
  return ask<cl_image_format>(next.clGetImageInfo, image, CL_IMAGE_FORMAT).image_channel_data_type;
}

void cube_faces_swapped(Table& table) {
  change_wrap(table, [](Wrap wrap) {
    if (wrap.target == GL_TEXTURE_CUBE_MAP_POSITIVE_Y || wrap.target == GL_TEXTURE_CUBE_MAP_NEGATIVE_Y) {
      wrap.target ^= GL_TEXTURE_CUBE_MAP_POSITIVE_Y ^ GL_TEXTURE_CUBE_MAP_NEGATIVE_Y;
    }
    return wrap();
  });
}

void mip_level_ignored(Table& table) {
  change_wrap(table, [](Wrap wrap) {
    next.clReleaseMemObject(wrap());  // A bad level is still refused.
    wrap.level = 0;
    return wrap();
  });
}

void shares_bound_texture(Table& table) {
  change_wrap(table, [](Wrap wrap) {
    if (wrap.target == GL_TEXTURE_2D) wrap.name = static_cast<cl_GLuint>(current_gl_integer(GL_TEXTURE_BINDING_2D));
    return wrap();
  });
}

void video_size_refused(Table& table) {
  change_wrap(table, [](Wrap wrap) {
    cl_mem image = wrap();
    const auto region = whole_region(image);
    return refused_if(region[0] >= 1280 && region[1] >= 720, image, CL_OUT_OF_RESOURCES);
  });
}

void snorm_refused(Table& table) {
  change_wrap(table, [](Wrap wrap) {
    cl_mem image = wrap();
    const cl_channel_type type = channel_type(image);
    return refused_if(type == CL_SNORM_INT8 || type == CL_SNORM_INT16, image, CL_INVALID_GL_OBJECT);
  });
}

void hang_after_refused_format(Table& table) {
  static std::atomic<bool> lock_is_held;
  change_wrap(table, [](Wrap wrap) {
    if (lock_is_held) hang();
    cl_mem image = nullptr;
    const cl_int status = error_code_of([&] { image = wrap(); });
    lock_is_held = status == CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
    check(status);
    return image;
  });
}

bool is_level_0_of_several(cl_mem image) {
  if (!is_shared_texture(image) || ask<cl_GLint>(next.clGetGLTextureInfo, image, CL_GL_MIPMAP_LEVEL) != 0) return false;
  Wrap level_1{context_of(image), CL_MEM_READ_ONLY,
               ask<cl_GLenum>(next.clGetGLTextureInfo, image, CL_GL_TEXTURE_TARGET), 1, 0};
  next.clGetGLObjectInfo(image, nullptr, &level_1.name);
  return error_code_of([&] { next.clReleaseMemObject(level_1()); }) == CL_SUCCESS;
}

void level_0_zeros_with_mipmaps(Table& table) { damage_after_acquire(table, {is_level_0_of_several, zero_contents}); }

void last_layer_lost(Table& table) {
  damage_before_release(table, {is_shared_texture, [](cl_mem image, const Mapping& contents) {
                                  if (contents.extent.depth == 1) return;
                                  Mapping last = contents;
                                  last.data = contents.row(0, contents.extent.depth - 1).data();
                                  last.extent.depth = 1;
                                  zero_contents(image, last);
                                }});
}

// As if the rows had been written with a pitch of whole 16-byte blocks.
void skew_rows(cl_mem /*image*/, const Mapping& contents) {
  const size_t row_size = contents.row(0, 0).size();
  const size_t padding = (16 - row_size % 16) % 16;
  size_t shift = 0;
  contents.for_each_row([&](std::span<std::byte> row) {
    std::rotate(row.rbegin(), row.rbegin() + static_cast<std::ptrdiff_t>(shift), row.rend());
    shift = (shift + padding) % row_size;
  });
}

// Its own inverse, so what CL writes, CL reads back: only the other API can see it.
void swap_tiles(cl_mem /*image*/, const Mapping& contents) {
  constexpr size_t tile = 128;
  if (contents.extent.width < 2 * tile || contents.extent.height < 2 * tile) return;
  const size_t tile_bytes = tile * contents.texel_size;
  for (size_t y = 0; y < tile; ++y) {
    std::byte* right = contents.row(y, 0).data() + tile_bytes;
    std::swap_ranges(right, right + tile_bytes, contents.row(y + tile, 0).data());
  }
}

void tiling_mismatch(Table& table) {
  damage_after_acquire(table, {is_shared_texture, swap_tiles});
  damage_before_release(table, {is_shared_texture, swap_tiles});
}

void float_precision_lost(Table& table) {
  damage_after_acquire(table, {[](cl_mem image) { return is_shared_texture(image) && channel_type(image) == CL_FLOAT; },
                               [](cl_mem, const Mapping& contents) {
                                 contents.for_each_row([](std::span<std::byte> row) {
                                   for (size_t i = 0; i < row.size(); i += sizeof(float)) row[i] = {};
                                 });
                               }});
}

void wrong_target_accepted(Table& table) {
  change_wrap(table, [](Wrap wrap) {
    cl_mem image = nullptr;
    if (error_code_of([&] { image = wrap(); }) == CL_INVALID_GL_OBJECT) wrap.target = GL_TEXTURE_2D;
    return image ? image : wrap();
  });
}

void crash_in_texture_3d(Table& table) {
  table.clCreateFromGLTexture3D = [](auto...) -> cl_mem { crash(); };
}

}  // namespace

Faults texture_faults() {
  return {
      {"cube-faces-swapped", cube_faces_swapped},
      {"mip-level-ignored", mip_level_ignored},
      {"shares-bound-texture", shares_bound_texture},
      {"video-size-refused", video_size_refused},
      {"snorm-refused", snorm_refused},
      {"hang-after-refused-format", hang_after_refused_format},
      {"level-0-zeros-with-mipmaps", level_0_zeros_with_mipmaps},
      {"last-layer-lost", last_layer_lost},
      {"row-pitch-wrong",
       [](Table& table) {
         damage_after_acquire(table, {is_shared_texture, skew_rows});
       }},
      {"tiling-mismatch", tiling_mismatch},
      {"float-precision-lost", float_precision_lost},
      {"wrong-target-accepted", wrong_target_accepted},
      {"crash-in-texture-3d", crash_in_texture_3d},
  };
}

}  // namespace clgl::reference
