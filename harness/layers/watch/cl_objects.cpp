// The making of memory objects from GL's, their views, and their ends.
#include <fmt/format.h>

#include "layer/gl_formats.hpp"
#include "watch/calls.hpp"
#include "watch/cl_watch.hpp"
#include "watch/gl_watch.hpp"
#include "watch/inspection.hpp"
#include "watch/reporting.hpp"

namespace clgl::watch {
namespace {

using checks::GlFacts;
using checks::GlName;
using checks::GlObject;
using checks::TrackedContext;

Features features_of_wrap(const GlObject& object, const GlFacts& facts) {
  const auto format = reference::texel_format(facts.internal_format, facts.red_bits);
  const cl_image_format cl = format ? format->cl : cl_image_format{};
  const std::pair<Feature, bool> candidates[] = {
      {Feature::mipmapped_array, facts.is_mipmapped_array},
      {Feature::raised_base_level, facts.base_level > 0},
      {Feature::higher_level, object.level > 0},
      {Feature::srgb_format, cl.image_channel_order == CL_sRGBA},
      {Feature::rg_format, cl.image_channel_order == CL_RG},
      {Feature::snorm_format,
       cl.image_channel_data_type == CL_SNORM_INT8 || cl.image_channel_data_type == CL_SNORM_INT16},
      {Feature::buffer_texture, object.target == GL_TEXTURE_BUFFER},
      {Feature::array_1d, object.target == GL_TEXTURE_1D_ARRAY},
      {Feature::texture_3d, object.target == GL_TEXTURE_3D},
      {Feature::cube_face, object.is_cube_face()},
      {Feature::renderbuffer, object.is_renderbuffer()},
      {Feature::read_usage_hint,
       facts.usage == GL_STATIC_READ || facts.usage == GL_DYNAMIC_READ || facts.usage == GL_STREAM_READ}};
  Features features;
  for (const auto& [feature, applies] : candidates) {
    if (applies) features.insert(feature);
  }
  return features;
}

struct Wrap {
  TrackedContext context;
  Inspection inspection;
  Features features;
};

// OpenCL takes a name in the share group of its own context, whichever is current.
void look_at_object(Wrap& wrap, const GlObject& object) {
  const GlQueries* gl = wrap.context.named ? current_gl() : nullptr;
  const GlName name = checks::gl_name(object);
  if (!gl) return;
  if (gl->context.group == wrap.context.named->group) {
    wrap.inspection = inspect(*gl, object);
    wrap.features.merge(features_of_wrap(object, wrap.inspection.facts.value_or(GlFacts{})));
  } else if (exists(*gl, name)) {
    wrap.inspection.mistake = Finding{
        Id::wrong_gl_context, name,
        fmt::format(
            "the current GL context has a {}, but OpenCL shares with another share group and takes the name from there",
            to_string(name))};
  } else {
    wrap.features.insert(Feature::wrap_with_unrelated_gl_context);
  }
}

std::optional<Wrap> judge_wrap(cl_context context, cl_mem_flags flags, const GlObject& object, bool target_is_allowed) {
  Wrap wrap;
  std::optional<Finding>& mistake = wrap.inspection.mistake;
  {
    const Locked state;
    const auto found = state->contexts.find(context);
    if (found == state->contexts.end()) return std::nullopt;
    wrap.context = found->second;
    mistake = checks::check_context_shares(wrap.context);
    if (!mistake) mistake = checks::check_gl_lives(wrap.context);
    if (wrap.context.named && !wrap.context.named->lives()) wrap.features.insert(Feature::named_gl_context_destroyed);
  }
  if (!mistake) mistake = checks::check_flags(object, flags);
  if (!mistake) mistake = checks::check_target(object, current_call(), target_is_allowed);
  if (!mistake) look_at_object(wrap, object);
  return wrap;
}

std::optional<Finding> record_wrap(cl_mem memory, cl_context context, cl_mem_flags flags, const GlObject& source,
                                   const Wrap& wrap) {
  ++tally().shared_objects;
  const Locked state;
  const auto object = state->tracker.record_shared(memory, context, checks::gl_name(source));
  object->handle = memory;
  object->flags = flags;
  object->source = source;
  object->facts = wrap.inspection.facts;
  object->has_implicit_sync = wrap.context.has("cl_khr_gl_event");
  if (wrap.inspection.is_mapped) object->mapping = checks::GlMapping::to_read;
  if (!wrap.context.named) return std::nullopt;
  object->group = wrap.context.named->group;
  object->group->shared.emplace(object->gl, object);
  object->group->draws_to_inspect = draws_inspected_on_suspicion;
  return checks::check_repetition(*object);
}

cl_mem watch_wrap(cl_context context, cl_mem_flags flags, const GlObject& object, bool target_is_allowed, cl_int* error,
                  const auto& create) {
  const auto wrap = judge_wrap(context, flags, object, target_is_allowed);
  if (!wrap) return create(error);
  const auto& [mistake, facts, is_mapped] = wrap->inspection;
  report(mistake);
  if (!mistake) report_hazards(wrap->features, checks::gl_name(object));

  const Status status(error);
  cl_mem memory = create(status.where());
  auto finding = facts ? checks::check_format(object, *facts, wrap->context, memory != nullptr) : std::nullopt;
  if (!memory && !mistake && !finding) {
    finding = unexplained_refusal(status.code(), checks::gl_name(object),
                                  facts ? "although the call and the object are in order"
                                        : "and clgl could not look at the object from this thread's GL context");
  }
  report(finding);
  if (memory) report(record_wrap(memory, context, flags, object, *wrap));
  return memory;
}

template <auto entry, GLenum target>
cl_mem CL_API_CALL wrap_by_name(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) {
  return watch_wrap(context, flags, {target, name}, true, error,
                    [&](cl_int* status) { return (next.*entry)(context, flags, name, status); });
}

template <auto entry, auto allows>
cl_mem CL_API_CALL wrap_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                cl_GLuint name, cl_int* error) {
  const GlObject texture{target, name, level};
  return watch_wrap(context, flags, texture, allows(texture), error,
                    [&](cl_int* status) { return (next.*entry)(context, flags, target, level, name, status); });
}

// An EGL image has no name, so they are numbered. What GL does to one is not seen.
cl_mem CL_API_CALL wrap_egl_image(cl_context context, CLeglDisplayKHR display, CLeglImageKHR image, cl_mem_flags flags,
                                  const cl_egl_image_properties_khr* properties, cl_int* error) {
  static std::atomic<cl_GLuint> images = 0;
  cl_mem memory = next.clCreateFromEGLImageKHR(context, display, image, flags, properties, error);
  if (!memory) return memory;
  ++tally().shared_objects;
  const Locked state;
  const auto object = state->tracker.record_shared(memory, context, {GlName::Kind::egl_image, ++images});
  object->handle = memory;
  object->flags = flags;
  return memory;
}

cl_mem watch_view(cl_mem parent, Feature feature, const auto& create) {
  const auto object = Locked()->tracker.object_behind(parent);
  if (object && object->gl.kind == GlName::Kind::buffer) report_hazards({feature}, object->gl);
  cl_mem view = create();
  if (view) Locked()->tracker.record_view(view, parent);
  return view;
}

std::optional<Finding> record_end(cl_mem memory) {
  const Locked state;
  const auto object = state->tracker.record_release(memory);
  if (!object || object->handle != memory) return std::nullopt;
  if (object->group) object->group->forget(object);
  if (state->acquired.erase(object) == 0) return std::nullopt;
  return unless_consequence(
      Finding{Id::destroyed_while_acquired, object->gl,
              fmt::format("the last reference to the cl_mem of {} is released while it is acquired",
                          to_string(object->gl))},
      {object});
}

}  // namespace

void watch_objects(Table& table) {
  table.clCreateFromGLBuffer = wrap_by_name<&Table::clCreateFromGLBuffer, GL_COPY_READ_BUFFER>;
  table.clCreateFromGLRenderbuffer = wrap_by_name<&Table::clCreateFromGLRenderbuffer, GL_RENDERBUFFER>;
  table.clCreateFromGLTexture = wrap_texture<&Table::clCreateFromGLTexture, reference::any_texture>;
  table.clCreateFromGLTexture2D = wrap_texture<&Table::clCreateFromGLTexture2D, reference::flat_texture>;
  table.clCreateFromGLTexture3D = wrap_texture<&Table::clCreateFromGLTexture3D, reference::volume_texture>;
  table.clCreateFromEGLImageKHR = wrap_egl_image;
  table.clCreateSubBuffer = [](cl_mem parent, auto... rest) {
    return watch_view(parent, Feature::sub_buffer, [&] { return next.clCreateSubBuffer(parent, rest...); });
  };
  table.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* description, auto... rest) {
    return watch_view(description ? description->buffer : nullptr, Feature::image_from_buffer,
                      [&] { return next.clCreateImage(context, flags, format, description, rest...); });
  };
  table.clRetainMemObject = [](cl_mem memory) {
    Locked()->tracker.record_retain(memory);
    return next.clRetainMemObject(memory);
  };
  table.clReleaseMemObject = [](cl_mem memory) {
    report(record_end(memory));
    return next.clReleaseMemObject(memory);
  };
}

}  // namespace clgl::watch
