#include "repro/tidying.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/lists.hpp"

namespace clgl::repro {
namespace {

enum class Depth { harmless, unused_work };

// The object that a step sets up, maps or releases, if that is all it does.
std::optional<Id> subject_of(const Program& program, const Step& step) {
  const Role role = role_of(step);
  if (role == Role::create || role == Role::map) {
    const auto defined = defined_by(step);
    return defined.empty() ? std::nullopt : std::optional(defined.back());
  }
  if (role == Role::unmap && !is_gl_call(step)) {
    const auto mapping = argument_named(step, "mapped_ptr")->variables();
    return mapping.empty() ? std::nullopt : std::optional(mapping.front());
  }
  const bool sets_up = role == Role::describe || role == Role::state || role == Role::release || role == Role::unmap;
  if (!sets_up || step.function == recording::make_current) return std::nullopt;
  for (const Id id : used_by(step)) {
    if (!is_gl_call(step) || program[id].kind == VariableKind::object) return id;
  }
  return std::nullopt;
}

// Those that some step needs for more than their own upkeep.
std::set<Id> variables_in_use(const Program& program) {
  std::set<Id> in_use;
  for (const auto& step : program.steps) {
    const bool counts_wholly = program.is_the_failure(step) || step.status.value_or(0) != 0;
    const auto subject = counts_wholly ? std::nullopt : subject_of(program, step);
    for (const Id id : program.needs_of(step)) {
      if (id != subject) in_use.insert(id);
    }
  }
  return in_use;
}

// Other objects may matter by merely being there, which only a trial can show.
bool is_a_tool(const recording::Variable& variable) {
  for (const std::string_view stem : {"kernel", "program", "framebuffer", "vertex_array", "shader", "mapped"}) {
    if (variable.stem.ends_with(stem)) return true;
  }
  return false;
}

bool is_idle(const Program& program, const Instruction& step, const std::set<Id>& in_use, Depth depth) {
  if (program.is_the_failure(step)) return false;
  const auto is_unused = [&](Id id) { return !in_use.contains(id); };
  const bool gives_nothing = std::ranges::all_of(defined_by(step), is_unused);
  const Role role = role_of(step);
  if (step.kind == StepKind::data) return gives_nothing;
  const bool tests_an_error = step.demand != recording::Demand::nothing && step.codes != std::vector<std::int32_t>{0};
  if (role == Role::query) return gives_nothing && (depth == Depth::unused_work || !tests_an_error);
  if (depth == Depth::harmless || step.status.value_or(0) != 0) return false;
  if (role == Role::read) return gives_nothing;
  const auto subject = subject_of(program, step);
  return subject && is_unused(*subject) && is_a_tool(program[*subject]) && gives_nothing;
}

// An event that nothing waits for, or a size that nothing reads, need not be asked for.
void drop_unused_outputs(Program& program, const std::set<Id>& in_use) {
  std::set<Id> dropped;
  for (auto& step : program.steps) {
    for (const std::string_view parameter : {"event", "param_value_size_ret"}) {
      if (program.is_the_failure(step) || step.outputs.empty()) continue;
      const Id output = step.outputs.back();
      const auto* argument = argument_named(step, parameter);
      if (argument == nullptr || !contains(argument->variables(), output) || in_use.contains(output)) continue;
      step.arguments[argument - step.arguments.data()] = "NULL";
      step.outputs.pop_back();
      dropped.insert(output);
    }
  }
  std::erase_if(program.steps, [&](const Step& step) {
    return std::ranges::any_of(used_by(step), [&](Id id) { return dropped.contains(id); });
  });
}

// Follows what is bound, set and pending, and knows a call that changes none of it.
class Repeats {
 public:
  bool is_one(const Step& step) {
    const std::string& name = step.function;
    auto& settings = settings_[step.thread];
    const auto is_set = [&](std::string key) {
      return std::exchange(settings[std::move(key)], step.arguments) == step.arguments;
    };
    if (name == "glFinish") return !gl_threads_.erase(step.thread);
    if (name == "clFinish" && step.status == 0) return std::erase(busy_queues_, step.arguments[0]) == 0;
    if (is_gl_call(step) || name.find("GL") != std::string::npos) gl_threads_.insert(step.thread);
    if (name.starts_with("clEnqueue")) append_if_new(busy_queues_, step.arguments[0]);

    if (name == recording::make_current) {
      if (is_set(name)) return true;
      gl_threads_.insert(step.thread);
      settings = {{name, step.arguments}};
    } else if (name == "glPixelStorei" || name == "glClampColor") {
      return is_set(name + std::get<std::string>(step.arguments[0].pieces.at(0)));
    } else if (name == "glBindBuffer" || name == "glBindTexture" || name == "glBindRenderbuffer") {
      return is_set(name);
    } else if (name.starts_with("glBind") || name.starts_with("glDelete") || name == "glActiveTexture") {
      std::erase_if(settings, [](const auto& setting) { return setting.first.starts_with("glBind"); });
    }
    return false;
  }

 private:
  std::map<int, std::map<std::string, std::vector<Expression>>> settings_;
  std::set<int> gl_threads_;  // that may have GL work pending
  std::vector<Expression> busy_queues_;
};

Program tidied_to(Depth depth, Program program) {
  for (std::size_t before = 0; std::exchange(before, program.steps.size()) != program.steps.size();) {
    const auto in_use = variables_in_use(program);
    drop_unused_outputs(program, in_use);
    Repeats repeats;
    std::vector<Instruction> kept;
    for (const auto& step : program.steps) {
      const bool is_needed = !is_idle(program, step, in_use, depth);
      if (!is_needed && !blocks(step)) continue;
      Instruction next = is_needed ? step : finish_in_place_of(step, step.arguments[0]);
      // A routine runs many times, and begins where it ended.
      if (!repeats.is_one(next) || program.is_the_failure(step) || !step.routine.empty())
        kept.push_back(std::move(next));
    }
    program.steps = std::move(kept);
  }
  return program;
}

bool is_a_preparation(const Program& program, const Step& step) {
  if (step.kind == StepKind::data) return program[step.result.value_or(Id{})].type == "Bytes";
  return step.routine.empty() && (step.function == "clCreateProgramWithSource" || step.function == "clBuildProgram");
}

}  // namespace

Instruction finish_in_place_of(const Instruction& step, const Expression& queue) {
  return {{.thread = step.thread,
           .routine = step.routine,
           .function = "clFinish",
           .arguments = {queue},
           .status = 0,
           .demand = recording::Demand::one_of_the_codes,
           .codes = {0}},
          step.number};
}

Program tidied(Program program) { return tidied_to(Depth::harmless, std::move(program)); }

Program without_passed_checks(Program program, Checks which) {
  std::erase_if(program.steps, [&](const Step& step) {
    return step.kind == StepKind::check && step.held && (which == Checks::everywhere || !step.routine.empty());
  });
  return tidied_to(Depth::unused_work, std::move(program));
}

Program with_preparations_first(Program program) {
  auto& steps = program.steps;
  auto place = std::ranges::find_if(steps, [&](const Step& step) {
    return (step.function == "clCreateUserEvent") || !step.routine.empty() ||
           (program.threads_overlap && step.thread != main_thread);
  });
  std::set<Id> later;  // what is not there yet at that place
  for (auto step = place; step != steps.end(); ++step) {
    const bool is_ready = std::ranges::none_of(used_by(*step), [&](Id id) { return later.contains(id); });
    const bool is_worth_it = step->kind != StepKind::data || !step->routine.empty() || step->thread != main_thread;
    if (is_a_preparation(program, *step) && is_ready && is_worth_it && !program.is_the_failure(*step)) {
      step->thread = main_thread;
      step->routine.clear();
      std::rotate(place++, step, step + 1);
    } else {
      for (const Id id : defined_by(*step)) later.insert(id);
    }
  }
  return program;
}

}  // namespace clgl::repro
