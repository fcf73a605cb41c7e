#include "sequences/engine/place.hpp"

namespace clgl::sequence {

Place::Place(World& whole_world, const Step& step, std::size_t nth)
    : world(whole_world),
      object(world.object_of(step, nth)),
      shape(world.state.shape_of(step, nth)),
      plane(world.state.object_of(step, nth).plane_for(step)),
      box(world.state.object_of(step, nth).box_for(step)) {
  if (uses_gl_objects(step.action->verb)) return;
  sharing = &world.sharing(world.state.object_of(step, nth).context);
  queue = sharing->queue();
  memory = object.views.at(step.view);
}

Texels Place::holding(const Bytes& pattern) const {
  Texels texels(format(), extent());
  texels.bytes() = repeated(pattern, bytes());
  return texels;
}

Texels Place::new_texels() const {
  Texels texels = noise(format(), extent(), world.next_seed());
  expect_from_now_on(texels);
  return texels;
}

Texels Place::new_pattern(std::size_t texels) const {
  const Seed seed = world.next_seed();
  Texels pattern = noise(format(), {texels}, seed);
  if (const auto kind = static_cast<std::uint32_t>(seed) % 4; kind < 2 && !shape.is_buffer()) {
    for (int channel = 0; channel < format().channels; ++channel) pattern.set_value(0, channel, kind);
  }
  expect_from_now_on(holding(pattern.bytes()));
  return pattern;
}

Action gl_action(Verb verb, std::string_view way, std::function<void(World&, const Step&)> perform) {
  return {verb, way, [perform = std::move(perform)](World& world, const Step& step) {
            world.in_gl(step.thread, [&] {
              gl::clear_errors();
              perform(world, step);
              gl::check_errors(fmt::format("doing the step {}", name_of(step.action->verb)));
            });
          }};
}

Action gl_use(Verb verb, std::string_view way, Use use) {
  return gl_action(verb, way, [use](World& world, const Step& step) {
    // Only a new binding is sure to show what another context, or another thread's OpenCL, has done.
    world.object_of(step).bind();
    use(Place(world, step));
  });
}

Action cl_use(Verb verb, std::string_view way, Use use) {
  return {verb, way, [use](World& world, const Step& step) {
            Place place(world, step);
            cl_command_queue first = place.queue;
            // The fixture's commands for images know only the first queue, and these ways count on their order.
            if (step.queue == Queue::second && place.shape.is_buffer()) {
              place.queue = world.queue(world.state.object_of(step).context, step.queue);
              continue_after(marker_in(first), place.queue);
            }
            world.on(step.thread, [&] { use(place); });
            if (place.queue != first) continue_after(marker_in(place.queue), first);
          }};
}

decltype(Action::fits) shape_is(bool (*condition)(const Shape&)) {
  return [condition](const State& state, const Step& step) { return condition(state.shape_of(step)); };
}

}  // namespace clgl::sequence
