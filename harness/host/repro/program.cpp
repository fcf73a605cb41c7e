#include "repro/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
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

void cut_short(Program& program) {
  auto& steps = program.steps;
  const bool is_too_long = steps.size() > most_steps_of_a_pass;
  if (is_too_long) steps.resize(most_steps_of_a_pass);
  const auto last_check =
      std::find_if(steps.rbegin(), steps.rend(), [](const Step& step) { return step.kind == StepKind::check; });
  if (last_check == steps.rend() && !is_too_long) throw NotReproducible(program.recording->cut_short);
  if (last_check != steps.rend()) steps.erase(last_check.base(), steps.end());
  program.is_cut_short = true;
}

Program with_each_step(const recording::Recording& recording) {
  Program program{&recording};
  for (const Step& step : recording.steps) program.steps.push_back({step, program.steps.size()});
  return program;
}

// Those that cannot be written, and those that failed without failing the test.
void drop_unusable_checks(Program& program) {
  auto& steps = program.steps;
  Instructions kept;
  for (auto step : steps) {
    const bool is_a_check = step.kind == StepKind::check || role_of(step) == Role::query;
    if (!program.is_the_failure(step)) {
      if (!met_demand(step)) {
        step.demand = recording::Demand::nothing;
        step.codes.clear();
      }
      if (step.kind == StepKind::check && step.held && !step.obstacle.empty()) ++program.checks_left_out;
      if (is_a_check && (!step.held || (!step.obstacle.empty() && step.outputs.empty()))) continue;
    }
    kept.push_back(std::move(step));
  }
  steps = std::move(kept);
  if (steps.empty()) throw NotReproducible("it calls no driver");
}

}  // namespace

std::vector<Id> Program::written_in(Step step) const {
  step.bound.clear();
  return needs_of(step);
}

std::vector<Id> Program::needs_of(const Step& step) const {
  auto needs = used_by(step);
  for (const Id output : step.outputs)
    std::ranges::copy((*this)[output].initial.variables(), std::back_inserter(needs));
  return needs;
}

Program whole_program(const recording::Recording& recording, Symptom death, const std::string& call) {
  Program program = with_each_step(recording);
  auto& steps = program.steps;

  if (!recording.cut_short.empty() && death != Symptom::none) throw NotReproducible(recording.cut_short);
  if (recording.failed) {
    steps.resize(failed_step(steps) + 1);
    program.symptom = steps.back().kind == StepKind::check ? Symptom::failed_check : Symptom::wrong_code;
    program.fails_in_last_step = true;
  } else if (death != Symptom::none) {
    program.symptom = death;
    end_at_death(program, call);
  } else if (!recording.cut_short.empty() || steps.size() > most_steps_of_a_pass) {
    cut_short(program);
  }

  drop_unusable_checks(program);
  program.threads_overlap = program.symptom == Symptom::none && may_overlap(program);
  return program;
}

std::optional<Program> up_to_a_wrong_code(const recording::Recording& recording) {
  Program program = with_each_step(recording);
  const auto wrong = std::ranges::find_if_not(program.steps, met_demand);
  if (wrong == program.steps.end()) return std::nullopt;
  program.steps.erase(wrong + 1, program.steps.end());
  program.symptom = Symptom::wrong_code;
  program.fails_in_last_step = true;
  drop_unusable_checks(program);
  return program;
}

bool may_overlap(const Program& program) {
  std::map<Id, int> makers;
  for (const Step& step : program.steps) {
    const bool comes_first = step.kind == StepKind::data || step.function == "clCreateProgramWithSource";
    for (const Id id : used_by(step)) {
      if (step.thread != main_thread && makers.contains(id) && makers[id] != step.thread) return false;
    }
    // Threads that set the arguments of one kernel must have held a lock.
    for (const Id id : step.function == "clSetKernelArg" ? step.arguments[0].variables() : defined_by(step)) {
      if (step.thread != main_thread && !comes_first) makers[id] = step.thread;
    }
  }
  return program.recording->threads_overlapped;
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
