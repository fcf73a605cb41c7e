#include "repro/edits.hpp"

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "repro/legality.hpp"
#include "repro/tidying.hpp"

namespace clgl::repro {
namespace {

std::vector<Id> all_of_step(const Program& program, const Step& step) {
  auto all = program.needs_of(step);
  std::ranges::copy(defined_by(step), std::back_inserter(all));
  return all;
}

// Sorts variables into groups between which no data or wait can pass. Settings and generated data join nothing.
class Groups {
 public:
  explicit Groups(const Program& program) {
    for (const auto& step : program.steps) {
      std::vector<Id> members;
      for (const Id id : all_of_step(program, step)) {
        const bool is_read = step.kind != StepKind::data && contains(defined_by(step), id);
        const auto kind = program[id].kind;
        if (kind == VariableKind::object || parents_.contains(id) ||
            (kind == VariableKind::value && (is_read || !members.empty()) && contains(defined_by(step), id)))
          members.push_back(id);
      }
      for (const Id id : members) parents_.try_emplace(id, id);
      for (const Id id : members) parents_[root_of(id)] = root_of(members.front());
      if (!members.empty()) member_of_step_[step.number] = members.front();
    }
  }

  std::optional<Id> of(const Instruction& step) const {
    return member_of_step_.contains(step.number) ? std::optional(root_of(member_of_step_.at(step.number)))
                                                 : std::nullopt;
  }

 private:
  Id root_of(Id id) const {
    while (parents_.at(id) != id) id = parents_.at(id);
    return id;
  }

  std::map<Id, Id> parents_;
  std::map<std::size_t, Id> member_of_step_;
};

std::vector<Id> memory_in(const Program& program, const Step& step) {
  auto objects = used_by(step);
  std::erase_if(objects, [&](Id id) { return program[id].type != "cl_mem"; });
  return objects;
}

// An acquire with its release, and all that OpenCL is told to do between them.
Edit cycle_from(const Program& program, std::size_t first) {
  const auto objects = memory_in(program, program.steps[first]);
  Edit cycle{program.steps[first].number};
  for (std::size_t i = first + 1; i < program.steps.size(); ++i) {
    const Instruction& step = program.steps[i];
    const Role role = role_of(step);
    if (!step.function.starts_with("clEnqueue") || role == Role::wait) continue;
    if (role == Role::acquire || (role == Role::hand_back && memory_in(program, step) != objects)) return {};
    cycle.insert(step.number);
    if (role == Role::hand_back) break;
  }
  return cycle;
}

Edit retain_and_release(const Program& program, std::size_t first) {
  const Instruction& retain = program.steps[first];
  const auto release = std::find_if(
      program.steps.begin() + static_cast<std::ptrdiff_t>(first), program.steps.end(),
      [&](const Step& step) { return role_of(step) == Role::release && step.arguments == retain.arguments; });
  return release != program.steps.end() ? Edit{retain.number, release->number} : Edit{retain.number};
}

// The queues of the commands whose events a step waits for.
std::vector<Expression> queues_behind(const Program& program, const Step& wait) {
  std::vector<Expression> queues;
  for (const Step& step : program.steps) {
    if (step.function.starts_with("clEnqueue") && !step.outputs.empty() && contains(used_by(wait), step.outputs.back()))
      append_if_new(queues, step.arguments[0]);
  }
  return queues;
}

}  // namespace

Edits edits_of(const Program& program) {
  const bool rests_on_data = program.symptom == Symptom::failed_check;
  const Groups groups(program);
  const auto failing_group = program.fails_in_last_step ? groups.of(program.steps.back()) : std::nullopt;
  // Where an error is expected, other settings could give it another reason.
  const Step& last = program.steps.back();
  const bool expects_an_error =
      program.fails_in_last_step && last.demand != recording::Demand::nothing && !contains(last.codes, 0);

  Edits edits;
  // New storage may hold zeros by chance, so a pass would not show that the call which wrote zeros was needless.
  std::vector<Edit> never;
  const bool has_zeros =
      std::ranges::any_of(program.steps, [](const Step& step) { return begins_with(step.code, "zeros("); });
  auto& unless_data = !rests_on_data ? edits.safe : last.compares_data && has_zeros ? never : edits.risky;
  std::map<Id, Edit> unrelated;
  for (std::size_t i = program.steps.size(); i-- > 0;) {
    const Instruction& step = program.steps[i];
    const Role role = role_of(step);
    const auto group = groups.of(step);
    if (program.is_the_failure(step) || !step.routine.empty()) continue;
    if (group && group != failing_group) unrelated[*group].insert(step.number);
    if (step.status.value_or(0) != 0 || step.function == "glFinish" || step.function == "glFlush" ||
        step.function == "clFinish") {
      edits.safe.push_back({step.number});
    } else if (role == Role::retain) {
      edits.safe.push_back(retain_and_release(program, i));
    } else if (role == Role::release) {
      (rests_on_data && !last.compares_data ? edits.risky : edits.safe).push_back({step.number});
    } else if (role == Role::write || role == Role::create) {
      unless_data.push_back({step.number});
    } else if (role == Role::acquire) {
      unless_data.push_back(cycle_from(program, i));
    } else if (role == Role::state && !expects_an_error) {
      edits.risky.push_back({step.number});
    }
  }
  auto& whole_groups = rests_on_data && !failing_group ? edits.risky : edits.safe;
  for (const auto& [group, steps] : unrelated) whole_groups.insert(whole_groups.begin(), steps);
  return edits;
}

Program edited(Program program, const Edit& edit) {
  std::set<Id> gone;
  const auto is_gone = [&](Id id) { return gone.contains(id); };
  std::vector<Instruction> kept;
  int unended = 0;  // queries and the like, whose beginning and end must go together
  for (const auto& step : program.steps) {
    const bool is_named = edit.contains(step.number);
    if (!is_named && std::ranges::none_of(program.needs_of(step), is_gone)) {
      kept.push_back(step);
      continue;
    }
    const Role role = role_of(step);
    const bool hands_over = role == Role::acquire || role == Role::hand_back;
    if (program.is_the_failure(step) || !step.routine.empty()) return program;
    if (is_named && !may_go(program, &step - program.steps.data(), edit)) return program;
    if (!is_named && hands_over && !std::ranges::all_of(memory_in(program, step), is_gone)) return program;
    // What describes an object that stays, such as a buffer texture's store, or unmaps it, is part of that object.
    const auto used = used_by(step);
    const auto is_an_object = [&](Id id) { return program[id].kind == VariableKind::object; };
    const auto subject = role == Role::unmap && !is_gl_call(step) ? memory_in(program, step) : used;
    const auto first = std::ranges::find_if(subject, is_an_object);
    if ((role == Role::describe || role == Role::unmap) && first != subject.end() && !is_gone(*first) && !is_named) {
      if (program[*first].type != "cl_kernel" && program[*first].stem != "framebuffer") return program;
      gone.insert(*first);
    }

    for (const Id id : defined_by(step)) gone.insert(id);
    if (step.function.starts_with("glBegin") || step.function.starts_with("glEnd"))
      unended += step.function.starts_with("glEnd") ? 1 : -1;
    // The wait may have been for earlier commands as well. One for a fence has nothing to take its place.
    const bool waits_for_events = step.function == "clWaitForEvents" || step.function == "clSetEventCallback";
    const auto queues = blocks(step)       ? std::vector{step.arguments[0]}
                        : waits_for_events ? queues_behind(program, step)
                                           : std::vector<Expression>();
    if (role == Role::wait &&
        (is_gl_call(step) ? step.function.ends_with("WaitSync") : waits_for_events && queues.empty()))
      return program;
    for (const auto& queue : queues) {
      if (std::ranges::none_of(queue.variables(), is_gone)) kept.push_back(finish_in_place_of(step, queue));
    }
  }
  if (unended != 0) return program;
  program.steps = std::move(kept);
  return without_passed_checks(std::move(program));
}

}  // namespace clgl::repro
