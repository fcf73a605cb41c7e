// Acquire and release.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "check/commands.hpp"
#include "check/synchronisation.hpp"
#include "watch/calls.hpp"
#include "watch/cl_watch.hpp"
#include "watch/gl_watch.hpp"
#include "watch/places.hpp"
#include "watch/reporting.hpp"

namespace clgl::watch {
namespace {

using checks::Past;

enum class Direction { to_opencl, to_gl };
enum class Extension { gl_sharing, egl_image };

struct Handover {
  Direction direction;
  Extension extension;
  cl_command_queue queue;
  cl_uint count;
  const cl_mem* handles;
  cl_uint wait_count;
  const cl_event* waits;

  bool acquires() const { return direction == Direction::to_opencl; }
  reference::WaitList wait_list() const { return {waits, waits ? wait_count : 0}; }
  std::span<const cl_mem> list() const { return {handles, handles ? count : 0}; }
};

Objects listed_objects(const State& state, const Handover& handover) {
  Objects objects;
  for (cl_mem memory : handover.list()) {
    if (auto object = state.tracker.object_behind(memory)) objects.push_back(std::move(object));
  }
  return objects;
}

std::optional<Finding> first_mistake(State& state, const Handover& handover, cl_context context,
                                     const Objects& objects) {
  if (auto finding = checks::check_list(current_call(), "objects", handover.count, handover.handles)) return finding;
  if (auto finding = checks::check_list(current_call(), "events", handover.wait_count, handover.waits)) return finding;
  if (objects.empty() && handover.count == 0) return std::nullopt;
  const auto tracked = state.contexts.find(context);
  if (tracked != state.contexts.end() && handover.acquires() && handover.extension == Extension::gl_sharing) {
    if (auto finding = tracked->second.why_it_does_not_share) return finding;
    if (auto finding = checks::check_gl_lives(tracked->second)) return finding;
  }
  if (auto finding = checks::check_is_shared(state.tracker, current_call(), handover.list())) return finding;
  for (const auto& object : objects) {
    if (auto finding = checks::check_context(state.tracker, object->handle, context)) return finding;
    if (object->change) return object->change;
    if (auto finding = handover.acquires() ? checks::check_not_mapped(*object) : std::nullopt) return finding;
  }
  const auto repeated =
      (handover.acquires() ? checks::check_acquire : checks::check_release)(state.tracker, handover.list());
  if (!repeated.empty()) return repeated.front();
  return handover.acquires() ? std::nullopt
                             : checks::check_wait_list(state.tracker, current_call(), handover.wait_list());
}

// An error goes before what is only not portable.
std::optional<Finding> missing_wait_of_acquire(const Objects& objects, const Past& past) {
  std::optional<Finding> found;
  for (const auto& object : objects) {
    auto finding = checks::check_comes_after(*object, current_call(), past, object->last_release);
    if (!finding) finding = checks::check_gl_finished(*object, past, current_context());
    if (finding && (!found || (found->id == Id::implicit_sync_at_acquire && finding->id != found->id)))
      found = std::move(finding);
  }
  return found;
}

std::optional<Finding> missing_wait_of_release(const Objects& objects, const Past& past) {
  for (const auto& object : objects) {
    for (const checks::Mark& use : object->cl_uses) {
      if (auto finding = checks::check_comes_after(*object, current_call(), past, use)) return finding;
    }
  }
  return std::nullopt;
}

void suspect_uninspected_draws(checks::GlShareGroup& group, const Past& past) {
  const auto may_have_drawn = [&](const checks::GlContext* context) { return !past.covers(context->uninspected_draw); };
  if (std::ranges::any_of(group.contexts, may_have_drawn)) group.draws_to_inspect = draws_inspected_on_suspicion;
}

void record_acquire(State& state, const Objects& objects, const checks::Mark& mark, const Past& past,
                    const checks::Place& place) {
  for (const auto& object : objects) {
    if (object->acquired.exchange(true)) continue;
    state.acquired.insert(object);
    object->last_acquire = mark;
    object->cl_uses = {mark};
    object->gl_uses.clear();
    object->before_acquire = past;
    ++object->acquires;
    if (!place.return_addresses.empty()) object->place_of_acquire = place;
    object->thread_of_acquire = std::this_thread::get_id();
    if (!object->group) continue;
    object->group->handed_over.insert(object);
    suspect_uninspected_draws(*object->group, past);
  }
}

void record_release(State& state, const Objects& objects, const checks::Mark& mark) {
  for (const auto& object : objects) {
    if (!object->acquired.exchange(false)) continue;
    state.acquired.erase(object);
    object->last_release = mark;
    object->current_at_release = current_context();
    object->cl_uses.clear();
    if (!object->change) object->blamed.reset();
  }
}

struct Judged {
  Objects objects;
  Past past;
  bool is_a_mistake = false;
  bool needs_place = false;
  std::optional<Finding> finding;
};

Judged judge_handover(const Handover& handover) {
  const Locked state;
  checks::Queue* queue = state->queues.find(handover.queue);
  if (!queue) return {};
  Judged judged{listed_objects(*state, handover), state->queues.past_of_next(*queue, handover.wait_list())};
  const Objects& objects = judged.objects;
  // A backtrace costs more than all the rest, and an object that is acquired this often is in a loop.
  constexpr std::size_t acquires_with_place = 32;
  judged.needs_place = handover.acquires() && std::ranges::any_of(objects, [](const auto& object) {
                         return object->acquires < acquires_with_place;
                       });
  if (auto mistake = first_mistake(*state, handover, queue->context, objects)) {
    judged.is_a_mistake = true;
    judged.finding = blaming(std::move(mistake), objects);
    return judged;
  }
  if (handover.acquires()) {
    for (const auto& object : objects) object->blamed.reset();
    judged.finding = missing_wait_of_acquire(objects, judged.past);
  } else {
    judged.finding = blaming(missing_wait_of_release(objects, judged.past), objects);
  }
  return judged;
}

std::optional<Finding> explain_refused_handover(const Judged& judged, cl_int status) {
  if (judged.is_a_mistake || judged.objects.empty()) return std::nullopt;
  const Locked state;
  return blaming(unexplained_refusal(status, {}, "although its objects are in order"), judged.objects);
}

void record_handover(const Handover& handover, Judged& judged, const cl_event* event) {
  const checks::Place place = judged.needs_place ? this_native_place() : checks::Place();
  const Locked state;
  const checks::Mark mark = checks::new_mark(current_call());
  if (handover.acquires()) {
    ++tally().acquires;
    record_acquire(*state, judged.objects, mark, judged.past, place);
  } else {
    record_release(*state, judged.objects, mark);
  }
  judged.past.add(mark);
  state->queues.record_command(handover.queue, judged.past, false, event ? *event : nullptr);
}

template <auto entry, Direction direction, Extension extension>
cl_int CL_API_CALL watch_handover(cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                                  const cl_event* waits, cl_event* event) {
  const Handover handover{direction, extension, queue, count, list, wait_count, waits};
  meet_queue(queue);
  Judged judged = judge_handover(handover);
  report(judged.finding);
  const cl_int status = (next.*entry)(queue, count, list, wait_count, waits, event);
  if (status != CL_SUCCESS) {
    report(explain_refused_handover(judged, status));
  } else if (count > 0) {  // With no objects there may be no event.
    record_handover(handover, judged, event);
  }
  return status;
}

bool exits_with_success = false;

// A program that fails may leave at any point, and the child of a fork has only a copy of the state.
void note_exit(int status, void* process) {
  exits_with_success = status == 0 && reinterpret_cast<std::intptr_t>(process) == getpid();
}

// After the program's own destructors, which may release. Another thread may be in the middle of a frame.
__attribute__((destructor)) void report_what_stays_acquired() {
  if (!exits_with_success) return;
  std::vector<Finding> findings;
  {
    const Locked state;
    for (const auto& object : state->acquired) {
      if (object->blamed || object->thread_of_acquire != std::this_thread::get_id()) continue;
      findings.push_back({Id::never_released, object->gl,
                          to_string(object->gl) + " is still acquired when the program ends",
                          object->place_of_acquire});
    }
  }
  for (const Finding& finding : findings) report(finding);
}

}  // namespace

void watch_handovers(Table& table) {
  using enum Direction;
  using enum Extension;
  table.clEnqueueAcquireGLObjects = watch_handover<&Table::clEnqueueAcquireGLObjects, to_opencl, gl_sharing>;
  table.clEnqueueReleaseGLObjects = watch_handover<&Table::clEnqueueReleaseGLObjects, to_gl, gl_sharing>;
  table.clEnqueueAcquireEGLObjectsKHR = watch_handover<&Table::clEnqueueAcquireEGLObjectsKHR, to_opencl, egl_image>;
  table.clEnqueueReleaseEGLObjectsKHR = watch_handover<&Table::clEnqueueReleaseEGLObjectsKHR, to_gl, egl_image>;
  on_exit(note_exit, reinterpret_cast<void*>(static_cast<std::intptr_t>(getpid())));
}

}  // namespace clgl::watch
