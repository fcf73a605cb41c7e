#include "sequences/engine/other_routes.hpp"

#include "routes/route.hpp"

namespace clgl::sequence {

std::optional<Step> carried_over(Step step, RouteName route) {
  if (route == RouteName::gl_sharing) return step;
  const Verb verb = step.action->verb;
  if (verb == Verb::mistake || (verb == Verb::make_buffer && !has_buffers(route))) return std::nullopt;
  if (verb == Verb::make_image) {
    if (!has_images_of(route, *step.target) || step.format->packed_order != GL_NONE) return std::nullopt;
    step.levels = 1;
  }
  // The route allocates the objects, and GL may neither map nor invalidate a buffer in memory that it has imported.
  const bool has_one_way = verb == Verb::make_buffer || verb == Verb::make_image || verb == Verb::make_context;
  if (has_one_way || step.action->is(Mark::gl_sharing) || step.action->is(Mark::gl_map) ||
      step.action->is(Mark::gl_store))
    step.action = &action_named(verb);
  step.usage = {};
  step.binding = {};
  return step;
}

}  // namespace clgl::sequence
