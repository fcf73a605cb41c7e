// Mutants of the bytes and texels of shared objects.
#include <GL/glcorearb.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "faults/damage.hpp"
#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

bool is_any(cl_mem /*memory*/) { return true; }

template <GLenum target>
bool has_target(cl_mem memory) {
  return ask<cl_GLenum>(next.clGetGLTextureInfo, memory, CL_GL_TEXTURE_TARGET) == target;
}

void spoil_last_byte(cl_mem /*memory*/, const Mapping& contents) {
  contents.row(contents.extent.height - 1, contents.extent.depth - 1).back() ^= std::byte{0x40};
}

void last_byte_read_wrongly(Table& table) { damage_after_acquire(table, {is_any, spoil_last_byte}); }
void last_byte_written_wrongly(Table& table) { damage_before_release(table, {is_any, spoil_last_byte}); }

template <GLenum target>
void last_texel_written_wrongly(Table& table) {
  damage_before_release(table, {has_target<target>, spoil_last_byte});
}

void image_stale_after_first_acquire(Table& table) {
  damage_after_acquire(table, {is_any, [](cl_mem image, const Mapping& contents) {
                                 static std::mutex mutex;
                                 static std::map<cl_mem, std::vector<std::byte>> first_rows;
                                 const std::scoped_lock lock(mutex);
                                 const auto row = contents.row(0, 0);
                                 auto& first = first_rows[image];
                                 if (first.size() != row.size()) first.assign(row.begin(), row.end());
                                 std::copy(first.begin(), first.end(), row.begin());
                               }});
}

void shared_sub_buffer_starts_at_0(Table& table) {
  table.clCreateSubBuffer = [](cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type, const void* part,
                               cl_int* error) {
    if (!part || gl_type_of(whole) == 0) return next.clCreateSubBuffer(whole, flags, type, part, error);
    const cl_buffer_region start{0, static_cast<const cl_buffer_region*>(part)->size};
    return next.clCreateSubBuffer(whole, flags, type, &start, error);
  };
}

void shared_buffer_backs_no_image(Table& table) {
  table.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* description, void* data, cl_int* error) -> cl_mem {
    if (description && description->buffer && gl_type_of(description->buffer) != 0)
      return failure(CL_INVALID_IMAGE_DESCRIPTOR, error);
    return next.clCreateImage(context, flags, format, description, data, error);
  };
}

// `change(row_pitch, slice_pitch)` alters what a map of a shared image reports.
template <class Change>
void change_mapped_pitches(Table& table, Change /*change*/) {
  table.clEnqueueMapImage = [](cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                               const size_t* origin, const size_t* region, size_t* row_pitch, size_t* slice_pitch,
                               auto... rest) {
    void* data = next.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch, slice_pitch, rest...);
    if (data && slice_pitch && gl_type_of(image) != 0) Change{}(*row_pitch, *slice_pitch);
    return data;
  };
}

void mapped_pitches_zero(Table& table) {
  change_mapped_pitches(table, [](size_t& row_pitch, size_t& slice_pitch) { row_pitch = slice_pitch = 0; });
}

void mapped_slices_a_row_short(Table& table) {
  change_mapped_pitches(
      table, [](size_t& row_pitch, size_t& slice_pitch) { slice_pitch -= std::min(row_pitch, slice_pitch); });
}

const bool added = add_mutants({
    {"last-byte-read-wrongly", last_byte_read_wrongly},
    {"last-byte-written-wrongly", last_byte_written_wrongly},
    {"1d-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_1D>},
    {"1d-array-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_1D_ARRAY>},
    {"buffer-texture-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_BUFFER>},
    {"2d-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_2D>},
    {"2d-array-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_2D_ARRAY>},
    {"3d-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_3D>},
    {"rectangle-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_RECTANGLE>},
    {"cube-px-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_CUBE_MAP_POSITIVE_X>},
    {"cube-nx-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_CUBE_MAP_NEGATIVE_X>},
    {"cube-py-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_CUBE_MAP_POSITIVE_Y>},
    {"cube-ny-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_CUBE_MAP_NEGATIVE_Y>},
    {"cube-pz-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_CUBE_MAP_POSITIVE_Z>},
    {"cube-nz-written-wrongly", last_texel_written_wrongly<GL_TEXTURE_CUBE_MAP_NEGATIVE_Z>},
    {"image-stale-after-first-acquire", image_stale_after_first_acquire},
    {"shared-sub-buffer-starts-at-0", shared_sub_buffer_starts_at_0},
    {"shared-buffer-backs-no-image", shared_buffer_backs_no_image},
    {"mapped-pitches-zero", mapped_pitches_zero},
    {"mapped-slices-a-row-short", mapped_slices_a_row_short},
});

}  // namespace
}  // namespace clgl::reference
