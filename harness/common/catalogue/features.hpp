#pragma once

#include <set>
#include <span>

#include "base/names.hpp"

namespace clgl {

// Something that a program does, by which it can meet a driver's fault. Quirk tables hold the names, so a name that was
// released stays.
enum class Feature {
  sub_buffer,
  image_from_buffer,
  mipmapped_array,
  raised_base_level,
  higher_level,
  host_write_to_read_only,
  srgb_format,
  snorm_format,
  rg_format,
  r_integer_format,
  rg_integer_format,
  r_half_format,
  bgra_format,
  buffer_texture,
  buffer_texture_host_access,
  buffer_texture_copy,
  array_1d,
  array_1d_copy,
  cube_face,
  renderbuffer,
  texture_3d,
  map_image,
  image_to_buffer_offset,
  concurrent_threads,
  thread_without_gl_context,
  context_without_gl_context,
  named_gl_context_destroyed,
  context_destructor_callback,
  memory_destructor_callback,
  event_callback,
  user_sync_property,
  gl_fence,
  implicit_sync,
  deprecated_wrap,
  fill_image,
  smallest_level_first,
  partly_rewritten_mipmaps,
  mixed_buffer_writes,
  read_usage_hint,
  buffer_of_two_gl_contexts,
  wrap_with_unrelated_gl_context,
  upload_after_read_back,

  // Calls that must fail.
  error_ordinary_context,
  error_two_access_flags,
  error_wrong_target,
  error_no_storage,
  error_ordinary_object,
  error_null_event,
  error_unshareable_image,
  error_bad_level,
  error_bad_fill,
  error_bad_sync,
  error_incomplete_texture,
  error_bad_object_list,
  error_bad_texture_query,
  error_bad_property,
};

using Features = std::set<Feature>;

std::span<const std::string_view> names_of(Feature);

// One sentence.
std::string_view description_of(Feature feature);

Features every_feature();

}  // namespace clgl
