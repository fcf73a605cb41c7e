#include "runner/event_order.hpp"

namespace clgl::runner {

std::optional<std::string> EventOrder::objection_to(const protocol::Event& event) {
  if (const auto* ended = std::get_if<protocol::Ended>(&event)) return end(ended->result.name);
  if (const auto* measured = std::get_if<protocol::Measured>(&event)) return end(measured->result.name);
  if (const auto* failed = std::get_if<protocol::Failed>(&event); failed != nullptr && !running_)
    return "reported a failure outside any test: " + failed->failure.message;
  if (std::holds_alternative<protocol::Done>(event) && running_) return "finished in the middle of a test";
  if (const auto* began = std::get_if<protocol::Began>(&event)) {
    if (running_) return "began a test in the middle of another";
    if (waiting_.extract(began->test).empty()) return "began a test that was not due";
    running_ = began->test;
  }
  return std::nullopt;
}

std::optional<std::string> EventOrder::end(const std::string& test) {
  if (running_ != test) return "ended a test that was not running";
  running_.reset();
  return std::nullopt;
}

}  // namespace clgl::runner
