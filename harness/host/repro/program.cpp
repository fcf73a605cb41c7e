#include "repro/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace clgl::repro {
namespace {

using Instructions = std::vector<Instruction>;

// A test that passes has nothing to be shortened to, so a long one is cut.
constexpr std::size_t most_steps_of_a_pass = 1500;

bool went_wrong(const Step& step) { return !step.held || !met_demand(step); }

// A check can fail without failing the test, as when it only looks at a premise. Data that is then found right shows
// that the thread went on.
std::size_t failed_step(const Instructions& steps) {
  std::string obstacle = "its check is of a kind that clgl cannot write as C";
  std::set<int> went_on;
  for (std::size_t i = steps.size(); i-- > 0;) {
    const Step& step = steps[i];
    if (step.compares_data && step.held) went_on.insert(step.thread);
    if (!went_wrong(step) || went_on.contains(step.thread)) continue;
    if (step.obstacle.empty() || step.kind == StepKind::call) return i;
    obstacle = step.obstacle;
  }
  throw NotReproducible(obstacle);
}

void end_at_death(Program& program, const std::string& call) {
  auto& steps = program.steps;
  const auto open = std::ranges::find(steps, false, &Instruction::returned);
  if (open == steps.end()) return;
  const auto named = std::find_if(open, steps.end(), [&](const Step& step) { return step.function == call; });
  if (named != steps.end()) std::iter_swap(open, named);
  steps.erase(open + 1, steps.end());
  program.fails_in_last_step = true;
}

void cut_after_a_check(Program& program) {
  auto& steps = program.steps;
  steps.resize(std::min(steps.size(), most_steps_of_a_pass));
  while (!steps.empty() && steps.back().kind != StepKind::check) steps.pop_back();
  if (steps.empty())
    throw NotReproducible(program.recording->cut_short.empty() ? "it is too long" : program.recording->cut_short);
  program.is_cut_short = true;
}

}  // namespace

std::vector<Id> Program::needs_of(const Step& step) const {
  auto needs = used_by(step);
  for (const Id output : step.outputs)
    std::ranges::copy((*this)[output].initial.variables(), std::back_inserter(needs));
  return needs;
}

Program whole_program(const recording::Recording& recording, Symptom death, const std::string& call) {
  Program program{&recording};
  auto& steps = program.steps;
  for (const Step& step : recording.steps) steps.push_back({step, steps.size()});

  if (!recording.cut_short.empty() && death != Symptom::none) throw NotReproducible(recording.cut_short);
  if (recording.failed) {
    steps.resize(failed_step(steps) + 1);
    program.symptom = steps.back().kind == StepKind::check ? Symptom::failed_check : Symptom::wrong_code;
    program.fails_in_last_step = true;
  } else if (death != Symptom::none) {
    program.symptom = death;
    end_at_death(program, call);
  } else if (!recording.cut_short.empty() || steps.size() > most_steps_of_a_pass) {
    cut_after_a_check(program);
  }

  Instructions kept;
  for (auto step : steps) {
    const bool is_a_check = step.kind == StepKind::check || role_of(step) == Role::query;
    if (!program.is_the_failure(step)) {
      if (!met_demand(step)) step.demand = recording::Demand::nothing;
      if (step.kind == StepKind::check && step.held && !step.obstacle.empty()) ++program.checks_left_out;
      if (is_a_check && (!step.held || (!step.obstacle.empty() && step.outputs.empty()))) continue;
    }
    kept.push_back(std::move(step));
  }
  steps = std::move(kept);
  if (steps.empty()) throw NotReproducible("it calls no driver");
  return program;
}

void require_no_obstacle(const Program& program) {
  for (const Step& step : program.steps) {
    if (step.obstacle.empty()) continue;
    throw NotReproducible(step.function.empty()
                              ? step.obstacle
                              : fmt::format("it needs a call of {}, and {}", step.function, step.obstacle));
  }
}

}  // namespace clgl::repro
