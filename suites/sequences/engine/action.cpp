#include "sequences/engine/action.hpp"

#include <fmt/ranges.h>

namespace clgl::sequence {

const Actions& every_action() {
  static const Actions all = [] {
    Actions actions{{Verb::end}};
    for (const auto part :
         {making_actions, gl_state_actions, gl_buffer_actions, gl_image_actions, context_actions, wrapping_actions,
          handover_actions, cl_buffer_actions, cl_image_actions, copy_actions, wrapping_mistakes, command_mistakes})
      std::ranges::move(part(), std::back_inserter(actions));
    return actions;
  }();
  return all;
}

const Action& action_named(Verb verb, std::string_view way) {
  std::vector<std::string_view> ways;
  for (const auto& action : every_action()) {
    if (action.verb != verb) continue;
    if (action.way == way) return action;
    if (!action.way.empty()) ways.push_back(action.way);
  }
  throw std::invalid_argument(fmt::format("{} has no way \"{}\"; it has {}", name_of(verb), way,
                                          ways.empty() ? "none" : fmt::to_string(fmt::join(ways, ", "))));
}

std::pair<std::size_t, std::size_t> objects_taken_by(const Action& action) {
  if (action.is(Mark::no_object)) return {0, 0};
  switch (action.verb) {
    case Verb::leave:
    case Verb::gl_busy:
    case Verb::cl_busy:
    case Verb::make_context:
    case Verb::end: return {0, 0};
    case Verb::gl_copy:
    case Verb::cl_copy: return {2, 2};
    case Verb::acquire:
    case Verb::release: return {1, names_of(ObjectName{}).size()};
    default: return {1, 1};
  }
}

}  // namespace clgl::sequence
