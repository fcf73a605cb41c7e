#include "sequences/engine/performance.hpp"

#include "sequences/engine/other_routes.hpp"
#include "sequences/engine/world.hpp"

namespace clgl::sequence {
namespace {

// A failure in a step of GL is nearly always wrong content, which OpenCL has left there.
std::string_view requirement_of(const Action& action) {
  if (!action.requirement.empty()) return action.requirement;
  if (uses_gl_objects(action.verb)) return "TEX-04";
  switch (action.verb) {
    case Verb::make_context: return "PROP-32";
    case Verb::wrap: return "TEX-22";
    case Verb::query: return "TEX-18";
    case Verb::unwrap:
    case Verb::end: return "HND-33";
    case Verb::acquire: return "ACQ-02";
    case Verb::release: return "ACQ-18";
    default: return action.is(Mark::kernel) ? "TEX-21" : "TEX-20";
  }
}

// As in the tests of mipmaps, the row of the shared level comes before that of the host's commands. The other
// routes have no rows for levels.
std::string_view requirement_on(const ObjectState& object, const Step& step, RouteName route) {
  const std::string_view row = requirement_of(*step.action);
  if (row != "TEX-20" || route != RouteName::gl_sharing || object.shape.levels == 1 ||
      !object.views.contains(step.view))
    return row;
  return object.views.at(step.view).plane.level == 0 ? "TEX-30" : "TEX-29";
}

std::vector<Need> needs_of(const Step& step) {
  std::vector<Need> needs = step.action->needs;
  if (step.action->verb != Verb::make_image) return needs;
  needs.push_back(need::images());
  if (step.target->is_desktop_only() || step.format->packed_order != GL_NONE) needs.push_back(need::gl(3, 3));
  if (step.target->is_buffer()) needs.push_back(need::gl(3, 3) | need::gles(3, 2));
  return needs;
}

bool driver_does(World& world, const Step& step) {
  const Verb verb = step.action->verb;
  if (uses_gl_objects(verb) && verb != Verb::bind && verb != Verb::leave) world.undo_what_was_left_set();
  try {
    step.action->perform(world, step);
    return true;
  } catch (const Declined&) {
    return false;
  } catch (const gl::Unavailable&) {
    return false;
  }
}

}  // namespace

std::size_t perform(const Program& program, Session& session, Passage passage, const Features& avoided) {
  std::optional<World> world(std::in_place, session, passage);
  std::size_t acquires = 0;
  for (const Step& written : program) {
    const auto carried = carried_over(written, passage.route);
    const Step& step = carried ? *carried : written;
    const bool can_run =
        carried && world->state.allows(step) && !reason_to_skip(needs_of(step), session.facts(), passage.winsys);
    const Features features = can_run ? world->state.features_of(step) : Features{};
    const bool runs = can_run && std::ranges::none_of(features, [&](Feature each) { return avoided.contains(each); });
    const Verb verb = step.action->verb;
    const bool is_gl_alone = (uses_gl_objects(verb) && verb != Verb::mistake) || verb == Verb::end;
    if (findings().on_step) findings().on_step({to_string(step), runs, is_gl_alone, runs ? features : Features{}});
    if (!runs) continue;

    const bool has_object = !step.objects.empty() && world->state.objects().contains(step.objects[0]);
    const ObjectState object = has_object ? world->state.object_of(step) : ObjectState{};
    checking_for(object.shape, requirement_on(object, step, passage.route));
    if (verb == Verb::end) {
      world.emplace(session, passage);
    } else if (driver_does(*world, step)) {
      world->state.apply(step);
      acquires += verb == Verb::acquire ? 1 : 0;
    }
    if (testing::Test::HasFailure()) break;
  }
  return acquires;
}

}  // namespace clgl::sequence
