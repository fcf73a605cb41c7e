#include "catalogue/features.hpp"

#include <vector>

namespace clgl {
namespace {

struct FeatureWords {
  std::string_view name;
  std::string_view description;
};

// A switch, so that the compiler finds an enumerator that has no words. Past the last enumerator they are empty.
FeatureWords words_for(Feature feature) {
  switch (feature) {
    case Feature::sub_buffer: return {"sub-buffer", "Making a sub-buffer of a shared buffer."};
    case Feature::image_from_buffer: return {"image-from-buffer", "Making an OpenCL image over a shared buffer."};
    case Feature::mipmapped_array:
      return {"mipmapped-array", "Sharing a 1D or 2D array texture that has more than one level."};
    case Feature::raised_base_level:
      return {"raised-base-level", "Sharing a texture whose GL_TEXTURE_BASE_LEVEL is above 0."};
    case Feature::higher_level: return {"higher-level", "Sharing a level above 0."};
    case Feature::host_write_to_read_only:
      return {"host-write-to-read-only", "Writing by a host command to a shared object that is CL_MEM_READ_ONLY."};
    case Feature::srgb_format: return {"srgb-format", "Sharing an image with an sRGB format."};
    case Feature::snorm_format: return {"snorm-format", "Sharing an image with a signed normalized format."};
    case Feature::rg_format: return {"rg-format", "Sharing an image with two channels."};
    case Feature::r_integer_format: return {"r-integer-format", "Using an image with one integer channel in a kernel."};
    case Feature::rg_integer_format:
      return {"rg-integer-format", "Using an image with two integer channels in a kernel."};
    case Feature::r_half_format: return {"r-half-format", "Using an image with one channel of halves in a kernel."};
    case Feature::bgra_format: return {"bgra-format", "Sharing a GL_RGBA texture that was defined from GL_BGRA data."};
    case Feature::buffer_texture: return {"buffer-texture", "Sharing a buffer texture."};
    case Feature::buffer_texture_host_access:
      return {"buffer-texture-host-access", "Reading, writing or mapping a shared buffer texture by a host command."};
    case Feature::buffer_texture_copy: return {"buffer-texture-copy", "Copying to or from a shared buffer texture."};
    case Feature::array_1d: return {"1d-array", "Sharing a 1D array texture."};
    case Feature::array_1d_copy: return {"1d-array-copy", "Copying between a shared 1D array and a buffer."};
    case Feature::cube_face: return {"cube-face", "Sharing a face of a cube map."};
    case Feature::renderbuffer: return {"renderbuffer", "Sharing a renderbuffer."};
    case Feature::texture_3d: return {"3d-texture", "Sharing a 3D texture."};
    case Feature::map_image: return {"map-image", "Mapping a shared image."};
    case Feature::image_to_buffer_offset:
      return {"image-to-buffer-offset", "Copying an image to a buffer at an offset above 0."};
    case Feature::concurrent_threads:
      return {"concurrent-threads", "Calling OpenCL while another thread calls OpenCL or GL."};
    case Feature::thread_without_gl_context:
      return {"thread-without-gl-context", "Using shared objects on a thread that has no current GL context."};
    case Feature::context_without_gl_context:
      return {"context-without-gl-context", "Making a sharing context on a thread that has no current GL context."};
    case Feature::named_gl_context_destroyed:
      return {"named-gl-context-destroyed",
              "Destroying the GL context that an OpenCL context names, while its share group lives."};
    case Feature::context_destructor_callback:
      return {"context-destructor-callback", "Setting a destructor callback on a context."};
    case Feature::memory_destructor_callback:
      return {"memory-destructor-callback", "Setting a destructor callback on a memory object."};
    case Feature::event_callback: return {"event-callback", "Setting a callback on an event."};
    case Feature::user_sync_property:
      return {"user-sync-property", "Naming CL_CONTEXT_INTEROP_USER_SYNC among the properties of a context."};
    case Feature::gl_fence: return {"gl-fence", "Making an event from a GL fence."};
    case Feature::implicit_sync: return {"implicit-sync", "Leaving it to acquire and release to synchronise with GL."};
    case Feature::deprecated_wrap:
      return {"deprecated-wrap", "Calling clCreateFromGLTexture2D or clCreateFromGLTexture3D."};
    case Feature::fill_image: return {"fill-image", "Calling clEnqueueFillImage."};
    case Feature::smallest_level_first:
      return {"smallest-level-first", "Sharing a texture whose levels were defined from the smallest to the largest."};
    case Feature::partly_rewritten_mipmaps:
      return {"partly-rewritten-mipmaps",
              "Writing a part of a level in GL, before a texture with several levels is shared."};
    case Feature::mixed_buffer_writes:
      return {"mixed-buffer-writes",
              "Writing one shared buffer in GL by two of these: glBufferSubData, a map, and the GPU."};
    case Feature::read_usage_hint:
      return {"read-usage-hint", "Sharing a buffer that has had the usage hint GL_STATIC_READ or one of its kind."};
    case Feature::buffer_of_two_gl_contexts:
      return {"buffer-of-two-gl-contexts", "Sharing a buffer that a second GL context of the share group has used."};
    case Feature::wrap_with_unrelated_gl_context:
      return {"wrap-with-unrelated-gl-context", "Wrapping on a thread whose GL context is of another share group."};
    case Feature::upload_after_read_back:
      return {"upload-after-read-back", "Writing in GL to a shared texture that glGetTexImage has read."};
    case Feature::error_ordinary_context:
      return {"error-ordinary-context", "Giving a GL object to a context that does not share."};
    case Feature::error_two_access_flags: return {"error-two-access-flags", "Wrapping with two access flags at once."};
    case Feature::error_wrong_target:
      return {"error-wrong-target", "Wrapping a texture by a target that it does not have."};
    case Feature::error_no_storage: return {"error-no-storage", "Wrapping a GL object that has no storage."};
    case Feature::error_ordinary_object:
      return {"error-ordinary-object", "Giving an object that is not shared to a call that needs a shared one."};
    case Feature::error_null_event: return {"error-null-event", "Putting a null event in a wait list."};
    case Feature::error_unshareable_image:
      return {"error-unshareable-image", "Wrapping an image whose border, samples or format cannot be shared."};
    case Feature::error_bad_level: return {"error-bad-level", "Wrapping a level that is out of range."};
    case Feature::error_bad_fill:
      return {"error-bad-fill", "Filling with a wrong object, pattern, range, region or wait list."};
    case Feature::error_bad_sync:
      return {"error-bad-sync", "Making an event from a GL sync object that is null or deleted."};
    case Feature::error_incomplete_texture:
      return {"error-incomplete-texture", "Wrapping a texture that lacks a level or a face."};
    case Feature::error_bad_object_list:
      return {"error-bad-object-list", "Acquiring or releasing with a count and no list, or a list and no count."};
    case Feature::error_bad_texture_query:
      return {"error-bad-texture-query",
              "Calling clGetGLTextureInfo on a shared object that is no texture, or with no room."};
    case Feature::error_bad_property:
      return {"error-bad-property",
              "Giving a property that is unknown, repeated, at odds with another, or has a wrong value."};
  }
  return {};
}

}  // namespace

std::span<const std::string_view> names_of(Feature) {
  static const auto names = [] {
    std::vector<std::string_view> all;
    for (const Feature feature : every_feature()) all.push_back(words_for(feature).name);
    return all;
  }();
  return names;
}

std::string_view description_of(Feature feature) { return words_for(feature).description; }

Features every_feature() {
  Features all;
  for (int i = 0; !words_for(static_cast<Feature>(i)).name.empty(); ++i) all.insert(static_cast<Feature>(i));
  return all;
}

}  // namespace clgl
