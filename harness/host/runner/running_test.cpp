#include "runner/running_test.hpp"

#include <fmt/format.h>

#include "catalogue/requirements.hpp"

namespace clgl::runner {
namespace {

std::string requirement_about(const std::string& call, const TestSpec& test) {
  for (const auto& id : test.covers) {
    const auto* row = find_requirement(id);
    if (row != nullptr && !call.empty() && row->source.find(call) != std::string::npos) return id;
  }
  return test.covers.empty() ? "" : test.covers.front();
}

}  // namespace

void RunningTest::add(Failure failure) {
  failure.requirement = requirement_.empty() ? requirement_about(failure.call, spec_) : requirement_;
  result_.add_failure(std::move(failure));
}

void RunningTest::take(const protocol::Ended& ended, const std::string& output) {
  result_.pictures = ended.result.pictures;
  if (ended.result.outcome == Outcome::fail && result_.failures.empty())
    add({.message = "the test failed, and its message did not reach the runner"});
  if (result_.failures.empty()) {
    result_.outcome = ended.result.outcome;
    result_.message = ended.result.message;
  } else {
    result_.details = output;
  }
}

void RunningTest::take_death(const Ending& ending) {
  result_.details += ending.details;
  if (spec_.observes) {
    result_.outcome = Outcome::observed;
    result_.message = ending.message;
  } else {
    add(ending.failure());
  }
}

TestResult RunningTest::result() const {
  TestResult result = result_;
  std::string places;
  for (const auto& failure : result.failures)
    places += failure.place.empty() ? "" : fmt::format("at {}\n", failure.place);
  result.details.insert(0, places);
  result.seconds = Seconds(Clock::now() - start_).count();
  return result;
}

}  // namespace clgl::runner
