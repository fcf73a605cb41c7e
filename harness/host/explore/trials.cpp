#include "explore/trials.hpp"

#include "base/error.hpp"

namespace clgl::explore {

TestSpec generated_spec(Passage passage) {
  const TestParts parts = generated_test().by(passage.route);
  return {.name = parts.name(passage.winsys),
          .parts = parts,
          .suite = "sequences",
          .winsys = passage.winsys,
          .route = passage.route};
}

protocol::Job Place::job(std::vector<ProgramOrder> programs) const {
  auto job = subject.job(protocol::Task::run_tests);
  job.tests.assign(programs.size(), test().name);
  job.declarations = {test().parts.declaration()};
  job.programs = std::move(programs);
  return job;
}

std::vector<Trial> run_until_one_fails(const Place& place, std::vector<ProgramOrder> programs,
                                       runner::Seconds step_limit, runner::Clock::time_point deadline) {
  runner::Worker worker(place.job(std::move(programs)), place.subject.environment_for(place.passage.winsys));
  std::vector<Trial> trials;
  std::string requirement;
  const auto fail = [&](Failure failure, std::string details) {
    failure.requirement = requirement;
    trials.back().failure = std::move(failure);
    trials.back().details = std::move(details);
  };

  // Until its first step a worker loads the driver and makes contexts.
  bool has_stepped = false;
  while (auto event = worker.next_event(has_stepped ? step_limit : runner::patience_for(step_limit))) {
    if (std::holds_alternative<protocol::Began>(*event)) {
      if (!trials.empty() && runner::Clock::now() >= deadline) return trials;
      trials.emplace_back();
      worker.proceed();
    } else if (trials.empty()) {
      continue;
    } else if (const auto* step = std::get_if<StepReport>(&*event)) {
      has_stepped = true;
      trials.back().program.push_back(step->line);
      (step->runs ? trials.back().ran : trials.back().left_out).push_back(step->line);
      trials.back().uses_opencl |= step->runs && !step->is_gl_alone;
      trials.back().features.insert(step->features.begin(), step->features.end());
    } else if (const auto* checking = std::get_if<protocol::Checking>(&*event)) {
      requirement = checking->requirement;
    } else if (std::holds_alternative<protocol::Ended>(*event)) {
      requirement.clear();
    } else if (const auto* failed = std::get_if<protocol::Failed>(&*event)) {
      fail(failed->failure, worker.take_output());
      return trials;
    }
  }

  const runner::Ending& ending = worker.ending();
  if (trials.empty()) throw UserError("the worker ran no program: " + ending.message + '\n' + ending.details);
  if (ending.outcome != Outcome::pass) fail(ending.failure(), ending.details);
  return trials;
}

}  // namespace clgl::explore
