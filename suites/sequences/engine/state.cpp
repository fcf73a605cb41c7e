#include "sequences/engine/state.hpp"

#include <bit>

namespace clgl::sequence {
namespace {

bool works_on_a_view(Verb verb) {
  return verb == Verb::query || verb == Verb::unwrap || (verb >= Verb::cl_write_buffer && verb <= Verb::cl_copy);
}

bool kernel_may(const Step& step, const ObjectState& object, Access forbidden) {
  return !step.action->is(Mark::kernel) || object.views.at(step.view).access != forbidden;
}

}  // namespace

bool uses_gl_objects(Verb verb) { return verb <= Verb::delete_object || verb == Verb::mistake; }

Shape shape_made_by(const Step& step) {
  const auto at_least_1 = [&](std::size_t axis) { return std::max<std::size_t>(step.size.at(axis), 1); };
  if (step.action->verb == Verb::make_buffer) return {nullptr, &format_named("r8ui"), {at_least_1(0)}};

  Shape shape{step.target, step.format, step.target->fit({at_least_1(0), at_least_1(1), at_least_1(2)})};
  if (!shape.has_levels() || shape.has_target(GL_TEXTURE_RECTANGLE)) return shape;
  const std::size_t longest = std::max({shape.base.width, shape.has_target(GL_TEXTURE_1D_ARRAY) ? 1 : shape.base.height,
                                        shape.has_target(GL_TEXTURE_2D_ARRAY) ? 1 : shape.base.depth});
  shape.levels = std::clamp<std::size_t>(step.levels, 1, std::bit_width(longest));
  return shape;
}

gl::Plane ObjectState::plane_named_by(const Step& step) const {
  gl::Plane plane{static_cast<int>(std::min(step.level, shape.levels - 1)), shape.target};
  if (shape.has_target(GL_TEXTURE_CUBE_MAP))
    plane.face = &cube_faces()[(shape.target - cube_faces().data() + step.face) % cube_faces().size()];
  return plane;
}

gl::Plane ObjectState::plane_for(const Step& step) const {
  return works_on_a_view(step.action->verb) ? views.at(step.view).plane : plane_named_by(step);
}

cl::Box ObjectState::box_for(const Step& step) const {
  cl::Box box = shape.extent(plane_for(step).level).box();
  if (step.action->is(Mark::whole)) return box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.origin[axis] = std::min(step.origin[axis], box.region[axis] - 1);
    box.region[axis] -= box.origin[axis];
    if (step.region[axis] != 0) box.region[axis] = std::min(box.region[axis], step.region[axis]);
  }
  return box;
}

// An object that is there gets new storage under its name.
bool State::may_make(const Step& step) const {
  const Shape shape = shape_made_by(step);
  if (shape.base.width * shape.base.height > most_texels || shape.base.count() > most_texels) return false;
  const bool is_a_buffer_format = takes_any_bits(*shape.format) || shape.format->encoding == Encoding::floating;
  if (shape.has_target(GL_TEXTURE_BUFFER) && !is_a_buffer_format) return false;
  // Some GLs cannot attach such an array to a framebuffer.
  const bool is_thin = shape.levels > 1 && std::min(shape.extent(1).width, shape.extent(1).height) == 1;
  if (is_thin && shape.has_target(GL_TEXTURE_2D_ARRAY) && !step.action->is(Mark::immutable)) return false;
  if (!objects_.contains(step.objects[0])) return true;
  const ObjectState& old = object_of(step);
  const bool is_alike = shape.is_buffer() ? old.shape.is_buffer() : old.shape.has_target(shape.target->binding());
  return is_alike && !old.is_immutable && old.views.empty() && !shape.has_target(GL_TEXTURE_BUFFER);
}

// The specification says nothing of two memory objects for the same texels.
bool State::may_wrap(const Step& step) const {
  const ObjectState& object = object_of(step);
  const gl::Plane plane = object.plane_named_by(step);
  const auto is_apart = [&](const auto& view) {
    const gl::Plane other = view.second.plane;
    return view.first != step.view && object.context == step.context &&
           (other.level != plane.level || other.face != plane.face);
  };
  return has_context(step.context) && !object.is_acquired && plane.level >= object.base_level &&
         std::ranges::all_of(object.views, is_apart);
}

bool State::verb_allows(const Step& step) const {
  const auto each = [&](auto condition) {
    return std::ranges::all_of(step.objects, [&](ObjectName name) { return condition(objects_.at(name)); });
  };
  const auto all_are_held = [&](bool held) {
    return each([&](const ObjectState& object) {
      return !object.views.empty() && object.is_acquired == held && object.context == object_of(step).context;
    });
  };
  const bool are_free = each([](const ObjectState& object) { return !object.is_acquired; });
  const auto is_buffer = [&] { return shape_of(step).is_buffer(); };
  switch (step.action->verb) {
    case Verb::make_buffer:
    case Verb::make_image:
    case Verb::mistake:
    case Verb::gl_busy:
    case Verb::query:
    case Verb::end: return true;
    case Verb::describe: return are_free && (!step.action->is(Mark::base_level) || object_of(step).views.empty());
    case Verb::gl_write_buffer:
    case Verb::gl_read_buffer: return are_free && is_buffer();
    case Verb::gl_write_image:
    case Verb::gl_read_image: return are_free && !is_buffer();
    case Verb::gl_copy:
    case Verb::unwrap: return are_free;
    case Verb::bind:
    case Verb::leave: return are_free && step.thread == Thread::main && !left_set_.contains(step.action);
    case Verb::delete_object: return object_of(step).views.empty();
    case Verb::make_context:
      return std::ranges::all_of(objects_, [](const auto& named) {
        return named.second.views.empty() || named.second.context == ClContext::first;
      });
    case Verb::wrap: return may_wrap(step);
    case Verb::acquire: return all_are_held(false);
    case Verb::cl_write_buffer: return !are_free && is_buffer() && kernel_may(step, object_of(step), Access::read_only);
    case Verb::cl_write_image: return !are_free && !is_buffer() && kernel_may(step, object_of(step), Access::read_only);
    case Verb::cl_read_buffer: return !are_free && is_buffer() && kernel_may(step, object_of(step), Access::write_only);
    case Verb::cl_read_image: return !are_free && !is_buffer() && kernel_may(step, object_of(step), Access::write_only);
    case Verb::cl_busy: return has_context(step.context);
    case Verb::cl_copy:
    case Verb::release: return all_are_held(true);
  }
  return false;
}

bool State::allows(const Step& step) const {
  const Verb verb = step.action->verb;
  if (uses_gl_objects(verb) && !sees_gl_objects(step.thread)) return false;
  if (step.objects.size() < objects_taken_by(*step.action).first) return false;
  if (std::set(step.objects.begin(), step.objects.end()).size() != step.objects.size()) return false;
  const auto is_there = [&](ObjectName name) {
    return objects_.contains(name) && (!works_on_a_view(verb) || objects_.at(name).views.contains(step.view));
  };
  const bool is_possible = verb == Verb::make_buffer || verb == Verb::make_image
                               ? may_make(step)
                               : std::ranges::all_of(step.objects, is_there) && verb_allows(step);
  return is_possible && (!step.action->fits || step.action->fits(*this, step));
}

void State::apply(const Step& step) {
  const Verb verb = step.action->verb;
  if (verb == Verb::bind || verb == Verb::leave) {
    left_set_.insert(step.action);
  } else if (uses_gl_objects(verb)) {
    left_set_.clear();
  }
  has_second_context_ |= verb == Verb::make_context;
  if (verb == Verb::end) *this = {};

  for (const ObjectName name : step.objects) {
    ObjectState& object = objects_[name];
    switch (verb) {
      case Verb::make_buffer:
      case Verb::make_image: object = {shape_made_by(step), step.action->is(Mark::immutable)}; break;
      case Verb::describe:
        if (step.action->is(Mark::base_level)) object.base_level = object.plane_named_by(step).level;
        break;
      case Verb::gl_write_buffer:
      case Verb::gl_copy:
        if (name == step.objects.back()) object.last_writer = gl_writer_of(*step.action);
        break;
      case Verb::gl_read_image: object.was_read_back |= step.action->is(Mark::read_back); break;
      case Verb::delete_object: objects_.erase(name); break;
      case Verb::wrap:
        object.views[step.view] = {object.plane_named_by(step), step.access};
        object.context = step.context;
        break;
      case Verb::unwrap: object.views.erase(step.view); break;
      case Verb::acquire:
      case Verb::release: object.is_acquired = verb == Verb::acquire; break;
      default: break;
    }
  }
}

}  // namespace clgl::sequence
