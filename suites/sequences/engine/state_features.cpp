// Which of the quirk tables' features a step uses.

#include "base/lists.hpp"
#include "sequences/engine/state.hpp"

namespace clgl::sequence {
namespace {

using Uses = std::initializer_list<std::pair<Feature, bool>>;

void add(Features& features, Uses uses) {
  for (const auto& [feature, is_used] : uses) {
    if (is_used) features.insert(feature);
  }
}

// These are faults of sharing, but an image that may not be shared is not worth making.
void add_those_of_shape(Features& features, const Shape& shape) {
  if (shape.is_buffer()) return;
  const Format& format = *shape.format;
  const bool is_an_array = shape.has_target(GL_TEXTURE_1D_ARRAY) || shape.has_target(GL_TEXTURE_2D_ARRAY);
  add(features, {{Feature::mipmapped_array, is_an_array && shape.levels > 1},
                 {Feature::srgb_format, format.encoding == Encoding::srgb},
                 {Feature::snorm_format, format.encoding == Encoding::snorm},
                 {Feature::rg_format, format.channels == 2},
                 {Feature::bgra_format, format.packed_order == GL_BGRA},
                 {Feature::buffer_texture, shape.has_target(GL_TEXTURE_BUFFER)},
                 {Feature::array_1d, shape.has_target(GL_TEXTURE_1D_ARRAY)},
                 {Feature::cube_face, shape.has_target(GL_TEXTURE_CUBE_MAP)},
                 {Feature::renderbuffer, shape.has_target(GL_RENDERBUFFER)},
                 {Feature::texture_3d, shape.has_target(GL_TEXTURE_3D)}});
}

void add_those_of_command(Features& features, const Action& action, const Shape& shape) {
  if (shape.is_buffer()) return;
  const Format& format = *shape.format;
  const bool by_kernel = action.is(Mark::kernel);
  const bool by_copy = action.is(Mark::copy);
  const bool is_half = format.encoding == Encoding::floating && format.channel_bytes == 2;
  add(features, {{Feature::r_integer_format, by_kernel && format.is_integer() && format.channels == 1},
                 {Feature::rg_integer_format, by_kernel && format.is_integer() && format.channels == 2},
                 {Feature::r_half_format, by_kernel && is_half && format.channels == 1},
                 {Feature::buffer_texture_host_access, shape.target->is_buffer() && !by_kernel && !by_copy},
                 {Feature::buffer_texture_copy, shape.target->is_buffer() && by_copy},
                 {Feature::array_1d_copy, shape.has_target(GL_TEXTURE_1D_ARRAY) && action.is(Mark::via_buffer)}});
}

void add_those_of_gl_write(Features& features, const Step& step, const ObjectState& object) {
  const bool is_whole = step.action->verb != Verb::gl_copy &&
                        object.box_for(step).region == object.shape.extent(object.plane_for(step).level).box().region;
  const GlWriter writer = gl_writer_of(*step.action);
  add(features,
      {{Feature::partly_rewritten_mipmaps, object.shape.levels > 1 && object.views.empty() && !is_whole},
       {Feature::upload_after_read_back, object.was_read_back},
       {Feature::mixed_buffer_writes, object.shape.is_buffer() && object.last_writer.value_or(writer) != writer}});
}

}  // namespace

Features State::features_of(const Step& step) const {
  const Action& action = *step.action;
  const Verb verb = action.verb;
  Features features = action.features;
  if (verb == Verb::make_image) add_those_of_shape(features, shape_made_by(step));
  if (verb == Verb::make_buffer) {
    add(features, {{Feature::read_usage_hint,
                    contains(std::array{Usage::dynamic_read, Usage::static_read, Usage::stream_read}, step.usage)}});
  }
  if (uses_gl_objects(verb) && step.thread == Thread::shared_gl) {
    const auto is_a_buffer = [&](ObjectName name) {
      return objects_.contains(name) && objects_.at(name).shape.is_buffer();
    };
    add(features, {{Feature::buffer_of_two_gl_contexts,
                    verb == Verb::make_buffer || std::ranges::any_of(step.objects, is_a_buffer)}});
  }
  if (verb == Verb::wrap) {
    add(features, {{Feature::higher_level, object_of(step).plane_named_by(step).level > 0},
                   {Feature::raised_base_level, object_of(step).base_level > 0},
                   {Feature::wrap_with_unrelated_gl_context, step.thread == Thread::unrelated_gl}});
  }
  if (verb == Verb::gl_write_buffer || verb == Verb::gl_write_image || verb == Verb::gl_copy)
    add_those_of_gl_write(features, step, objects_.at(step.objects.back()));
  if (verb >= Verb::cl_write_buffer && verb <= Verb::cl_copy) {
    for (const ObjectName name : step.objects) add_those_of_command(features, action, objects_.at(name).shape);
    const bool writes = verb == Verb::cl_write_buffer || verb == Verb::cl_write_image || verb == Verb::cl_copy;
    const Access access = objects_.at(step.objects.back()).views.at(step.view).access;
    add(features, {{Feature::host_write_to_read_only, writes && access == Access::read_only}});
  }
  const bool lacks_gl = step.thread == Thread::no_gl;
  add(features, {{verb == Verb::make_context ? Feature::context_without_gl_context : Feature::thread_without_gl_context,
                  lacks_gl}});
  return features;
}

}  // namespace clgl::sequence
