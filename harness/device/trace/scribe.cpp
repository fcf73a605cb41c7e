#include "trace/scribe.hpp"

#include <algorithm>
#include <cctype>

#include "cl/api.hpp"

namespace clgl::trace {
namespace {

constexpr std::size_t most_steps = 50000;
constexpr std::size_t most_bytes_kept = std::size_t{1} << 30;

bool leaves_answers_fresh(const Invocation& call) {
  return call.name_has("lGet") || call.name_has("clRelease") || call.name_has("glDelete");
}

bool waits(const Invocation& call) {
  return call.function.name == "clFinish" || call.function.name == "clWaitForEvents";
}

std::int64_t first_type_of(const void* device) {
  cl_device_type types = 0;
  cl::entry_points().clGetDeviceInfo(static_cast<cl_device_id>(const_cast<void*>(device)), CL_DEVICE_TYPE, sizeof types,
                                     &types, nullptr);
  types &= ~cl_device_type{CL_DEVICE_TYPE_DEFAULT};
  return static_cast<std::int64_t>(types & (~types + 1));
}

}  // namespace

void Scribe::recording(const std::function<void()>& work) {
  if (!notes::destination().is_recorded) return;
  const std::lock_guard lock(mutex_);
  if (pen_.has_ended()) return;
  if (pen_.so_far().steps.size() > most_steps) return pen_.cut_short("it makes more calls than clgl records");
  if (operands_.data.bytes_kept() > most_bytes_kept) return pen_.cut_short("it has more data than clgl records");
  const notes::Diverted own_calls({.is_recorded = false, .routine = notes::destination().routine});
  work();
}

void Scribe::add_step(StepKind kind, const std::function<void(Step&)>& fill) {
  recording([&] {
    Step step = Pen::new_step(kind);
    try {
      fill(step);
    } catch (const Obstacle& obstacle) {
      step.obstacle = obstacle.what();
    }
    pen_.add(std::move(step));
  });
}

Expression Scribe::in_c(std::string_view code, notes::Handles handles) const {
  return filled_in(code, [&](const std::string& word) {
    if (std::isdigit(static_cast<unsigned char>(word.at(1))) == 0) return operands_.answers.named(word);
    return operands_.handles.handle(Value(std::data(handles)[word[1] - '0']).bits);
  });
}

// No call shows that a test waits for its callback. If the event is complete by its next call, it may have.
void Scribe::await_a_callback_that_is_due(const Invocation& next) {
  if (next.function.name == "clFlush") return;
  const auto event = just_given_a_callback_.extract(Pen::thread());
  if (event.empty()) return;
  cl_int status = CL_QUEUED;
  cl::entry_points().clGetEventInfo(event.mapped(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  if (status != CL_COMPLETE) return;
  Step wait = Pen::new_step(StepKind::statement, fmt::format("await_callbacks({})", operands_.callbacks_set));
  wait.bound = operands_.handles.handle(Value(event.mapped()).bits).variables();
  pen_.add(std::move(wait));
}

// A test that flushes, and then asks until an event is complete, may need any number of queries another time.
void Scribe::wait_in_place_of_polling(const Invocation& call, const Step& step) {
  const bool is_complete = call["param_name"].bits == CL_EVENT_COMMAND_EXECUTION_STATUS && step.status == CL_SUCCESS &&
                           call["param_value"].bits != 0 && *call["param_value"].as_pointer_to<cl_int>() == CL_COMPLETE;
  if (!is_complete) return;
  const auto& steps = pen_.so_far().steps;
  const auto before = std::find_if(steps.rbegin(), steps.rend(), [&](const Step& each) {
    return each.thread == step.thread && each.kind == StepKind::call && each.function != step.function;
  });
  if (before == steps.rend() || before->function != "clFlush") return;
  Step wait = Pen::new_step(StepKind::call);
  wait.function = "clWaitForEvents";
  wait.arguments = {"1", "&" + step.arguments[0]};
  pen_.add(std::move(wait));
}

std::optional<std::size_t> Scribe::began(const Invocation& call, bool by_address) {
  std::optional<std::size_t> number;
  recording([&] {
    await_a_callback_that_is_due(call);
    Step step = Pen::new_step(StepKind::call);
    step.function = call.function.name;
    step.by_address = by_address;
    step.returned = false;
    if (!leaves_answers_fresh(call)) operands_.answers.moved_on();
    auto sequels = operands_.before(call, step);
    number = pen_.add(std::move(step));
    sequels_[*number] = std::move(sequels);
  });
  return number;
}

void Scribe::returned(std::size_t number, const Invocation& call, Value result) {
  recording([&] {
    Step step = pen_.so_far().steps.at(number);
    step.returned = true;
    operands_.after(call, step, result);
    wait_in_place_of_polling(call, step);
    pen_.replace(number, step);
    for (const auto& sequel : sequels_[number]) sequel();
    sequels_.erase(number);
    if (call.function.result == "void*" && call.name_has("Map")) operands_.mappings.add(call, step, result);
    if (call.function.name == "clSetEventCallback" && step.status == CL_SUCCESS && step.obstacle.empty())
      just_given_a_callback_[Pen::thread()] =
          reinterpret_cast<cl_event>(static_cast<std::intptr_t>(call["event"].bits));
    if (waits(call)) operands_.data.waited();
  });
}

void Scribe::failed() {
  const std::lock_guard lock(mutex_);
  if (!pen_.has_ended()) pen_.end_at_failure();
}

void Scribe::found_device(const void* platform, const void* device) {
  add_step(StepKind::call, [&](Step& step) {
    operands_.handles.add_global(Value(platform).bits, "cl_platform_id", "platform");
    operands_.handles.add_global(Value(device).bits, "cl_device_id", "device");
    operands_.own_device_type = first_type_of(device);
    step.function = recording::find_device;
  });
}

void Scribe::made_gl_context(const notes::GlContext& context) {
  add_step(StepKind::call, [&](Step& step) {
    step.function = recording::make_gl_context;
    step.arguments = {operands_.handles.handle(context.shares_with),
                      context.is_compatibility ? "COMPATIBILITY_PROFILE" : "CORE_PROFILE"};
    const Id variable = pen_.declare({VariableKind::setting, "GlContext", "gl_context"});
    step.result = variable;
    operands_.handles.add_gl_context(context, variable);
  });
}

void Scribe::bound_gl_context(std::intptr_t handle_or_0) {
  add_step(StepKind::call, [&](Step& step) {
    operands_.handles.make_current(handle_or_0);
    step.function = recording::make_current;
    step.arguments = {operands_.handles.handle(handle_or_0)};
  });
}

void Scribe::destroyed_gl_context(std::intptr_t handle) {
  add_step(StepKind::call, [&](Step& step) {
    step.function = recording::destroy_gl_context;
    step.arguments = {operands_.handles.handle(handle)};
  });
}

void Scribe::made_data(notes::ByteView result, notes::Inputs inputs, std::string_view code) {
  recording([&] { operands_.data.add_recipe(result, inputs, code); });
}

void Scribe::did(std::string_view code, notes::Handles handles) {
  add_step(StepKind::statement, [&](Step& step) { step.code = in_c(code, handles); });
}

void Scribe::asked(std::string_view query, std::int64_t answer, std::string_view code, notes::Handles handles) {
  add_step(StepKind::statement, [&](Step& step) {
    const Id variable =
        pen_.declare({VariableKind::value, "int", query.starts_with("CL_") ? "answer" : std::string(query)});
    step.result = variable;
    operands_.answers.add('$' + std::string(query), variable, answer);
    step.code = in_c(code, handles);
  });
}

void Scribe::checked_status(std::string_view function, std::span<const std::int32_t> allowed) {
  recording([&] {
    const auto& steps = pen_.so_far().steps;
    for (std::size_t number = steps.size(); number-- > 0;) {
      if (steps[number].thread != Pen::thread() || steps[number].function != function) continue;
      Step step = steps[number];
      if (!step.status || step.demand != recording::Demand::nothing) return;
      step.demand = allowed.empty() ? recording::Demand::any_error : recording::Demand::one_of_the_codes;
      step.codes.assign(allowed.begin(), allowed.end());
      return pen_.replace(number, std::move(step));
    }
  });
}

void Scribe::checked_data(bool holds, notes::ByteView seen, notes::ByteView expected, std::string_view code) {
  add_step(StepKind::check, [&](Step& step) {
    step.held = holds;
    step.compares_data = true;
    operands_.mappings.look();
    const auto from_driver = operands_.data.seen(seen);
    if (!from_driver) throw Obstacle("it checks data that it has worked on since a driver gave it");
    const auto from_test = operands_.has_lost_data ? std::nullopt : operands_.data.made(expected, "expected");
    if (!from_test) throw Obstacle("it computes its data in a way that a C program cannot repeat");
    step.code = filled_in(code, {*from_driver, *from_test});
  });
}

void Scribe::checked_value(std::int64_t got, std::int64_t expected, std::size_t size) {
  add_step(StepKind::check, [&](Step& step) {
    step.held = got == expected;
    step.code = operands_.answers.comparison(got, expected, size);
  });
}

void Scribe::checked(bool holds, std::string_view code, notes::Handles handles) {
  add_step(StepKind::check, [&](Step& step) {
    step.held = holds;
    step.code = in_c(code, handles);
  });
}

void Scribe::lost_track(std::string_view reason) {
  recording([&] { pen_.cut_short(reason); });
}

}  // namespace clgl::trace
