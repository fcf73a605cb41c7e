#include "check/order.hpp"

#include <algorithm>

namespace clgl::checks {
namespace {

bool is_pending(const Mark& mark) { return mark && !mark->complete; }

}  // namespace

Mark new_mark(const char* call) { return std::make_shared<Command>(Command{call}); }

void Past::add(const Mark& mark) {
  std::erase_if(commands_, [](const auto& command) { return !is_pending(command.lock()); });
  if (!covers(mark)) commands_.emplace_back(mark);
}

void Past::add(const Past& other) {
  std::erase_if(commands_, [](const auto& command) { return !is_pending(command.lock()); });
  for (const auto& command : other.commands_) {
    if (!covers(command.lock())) commands_.push_back(command);
  }
}

void Past::complete() const {
  for (const auto& command : commands_) {
    if (const Mark mark = command.lock()) mark->complete = true;
  }
}

bool Past::covers(const Mark& mark) const {
  const auto is_it = [&](const auto& command) { return !command.owner_before(mark) && !mark.owner_before(command); };
  return !is_pending(mark) || std::any_of(commands_.begin(), commands_.end(), is_it);
}

bool Past::awaits_host() const {
  return std::any_of(commands_.begin(), commands_.end(), [](const auto& command) {
    const Mark mark = command.lock();
    return is_pending(mark) && mark->awaits_host;
  });
}

}  // namespace clgl::checks
