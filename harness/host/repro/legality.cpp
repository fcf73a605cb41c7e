#include "repro/legality.hpp"

#include <algorithm>
#include <span>

#include "base/lists.hpp"

namespace clgl::repro {
namespace {

using Steps = std::span<const Instruction>;

// Whether something besides this thread's GL context could see that the context's commands are still pending.
bool looks_in_on_gl(const Step& step, const Step& wait) {
  if (step.thread != wait.thread || step.kind == StepKind::check)
    return !step.compares_data || step.thread != wait.thread;
  return step.function.find("GL") != std::string::npos || step.function.ends_with("gl_context") ||
         step.function == recording::make_current || step.function == "clSetUserEventStatus" ||
         role_of(step) == Role::acquire;
}

bool is_a_needless_gl_wait(Steps before, const Step& wait, Steps after) {
  const auto is_own_finish = [&](const Step& step) {
    return step.thread == wait.thread && step.function == "glFinish";
  };
  const auto last = std::find_if(before.rbegin(), before.rend(), [&](const Step& step) {
    return step.thread == wait.thread && (is_gl_call(step) || step.function == recording::make_current);
  });
  if (last != before.rend() && is_own_finish(*last)) return true;
  const auto next = std::ranges::find_if(after, [&](const Step& step) {
    return is_own_finish(step) || looks_in_on_gl(step, wait) || step.function.ends_with("WaitSync");
  });
  return next == after.end() || is_own_finish(*next);
}

// An in-order queue keeps its order by itself, so only a wait that anything else relies on must stay.
bool is_a_needless_cl_wait(Steps before, const Step& wait, Steps after) {
  const auto queue = wait.arguments[0].variables();
  const auto is_in_order = [&](const Step& step) {
    return defined_by(step) == queue && step.arguments.size() > 2 && step.arguments[2].is("0");
  };
  if (std::ranges::none_of(before, is_in_order)) return false;
  for (const Step& step : after) {
    const bool is_on_the_queue = !step.arguments.empty() && step.arguments[0] == wait.arguments[0];
    if (step.thread != wait.thread) return false;
    if (is_on_the_queue && (blocks(step) || step.function == "clFinish")) return true;
    const bool prepares = !is_gl_call(step) && (role_of(step) == Role::create || step.function == "clSetKernelArg" ||
                                                step.function == "clBuildProgram");
    const bool generates = step.kind == StepKind::data && step.code.variables().empty();
    if (!is_on_the_queue && !generates && (!prepares || step.function.find("GL") != std::string::npos)) return false;
  }
  return true;
}

// GL may not change the storage of an object, or delete it or its context, while OpenCL has it.
bool is_a_needless_release(const Program& program, Steps before, const Step& release, Steps after,
                           const std::set<std::size_t>& steps_that_go) {
  const auto released = used_by(release);
  const auto maker =
      std::ranges::find(before, released.empty() ? std::nullopt : std::optional(released[0]), &Instruction::result);
  if (maker == before.end() || steps_that_go.contains(maker->number)) return true;
  const auto sources = used_by(*maker);
  return std::ranges::none_of(after, [&](const Instruction& step) {
    if (steps_that_go.contains(step.number)) return false;
    if (step.function == recording::destroy_gl_context) return true;
    const Role role = role_of(step);
    const bool changes = role == Role::release || (role == Role::describe && !step.function.starts_with("glBind"));
    return is_gl_call(step) && changes && std::ranges::any_of(used_by(step), [&](Id id) {
             return program[id].kind == VariableKind::object && contains(sources, id);
           });
  });
}

}  // namespace

bool may_go(const Program& program, std::size_t index, const std::set<std::size_t>& steps_that_go) {
  const Step& step = program.steps[index];
  const Steps before = Steps(program.steps).first(index);
  const Steps after = Steps(program.steps).subspan(index + 1);
  if (step.function == "glFinish" || step.function == "glFlush") return is_a_needless_gl_wait(before, step, after);
  if (step.function == "clFinish") return is_a_needless_cl_wait(before, step, after);
  if (step.function.starts_with("clRelease")) return is_a_needless_release(program, before, step, after, steps_that_go);
  return true;
}

}  // namespace clgl::repro
