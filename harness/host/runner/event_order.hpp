#pragma once

#include <optional>
#include <set>
#include <string>

#include "protocol/protocol.hpp"

namespace clgl::runner {

// Follows a worker's events, so that those who read them can rely on each test beginning once and then ending.
class EventOrder {
 public:
  explicit EventOrder(const protocol::Job& job) : waiting_(job.tests.begin(), job.tests.end()) {}

  // Takes the next event. If it makes no sense here, this says what the worker did, and changes nothing.
  std::optional<std::string> objection_to(const protocol::Event& event);

 private:
  std::optional<std::string> end(const std::string& test);

  std::multiset<std::string> waiting_;
  std::optional<std::string> running_;
};

}  // namespace clgl::runner
