// Follows the program's GL contexts, and the waits and fences that order their commands.
#include "watch/calls.hpp"
#include "watch/gl_watch.hpp"
#include "watch/places.hpp"
#include "watch/program_inputs.hpp"
#include "watch/state.hpp"

namespace clgl::watch {
namespace {

std::atomic<clgl_function_finder*> function_finder = nullptr;

struct GlThread {
  checks::GlContext* context = nullptr;
  GlQueries* queries = nullptr;  // made at the first need
  bool is_the_drivers = false;
  CallInProgress* call = nullptr;
  // Without a destructor, since programs call GL from theirs.
  alignas(CallInProgress) std::byte room_for_call[sizeof(CallInProgress)]{};
};
thread_local GlThread gl_thread;

bool enter_gl(const char* call) {
  if (current_call() || gl_thread.is_the_drivers) return false;
  gl_thread.call = new (gl_thread.room_for_call) CallInProgress(call);
  return true;
}

void leave_gl() { std::destroy_at(gl_thread.call); }

void context_made(void* context, void* display, void* shares_with, bool is_egl) {
  gl_thread.is_the_drivers = is_called_by_another_layer();
  if (context && !gl_thread.is_the_drivers) Locked()->gl.record_context(context, display, shares_with, is_egl);
}

void context_destroyed(void* handle) {
  const Locked state;
  if (checks::GlContext* context = state->gl.find(handle)) context->destroyed = true;
}

void made_current(void* handle, bool is_egl) {
  const Locked state;
  checks::GlContext* const before = gl_thread.context;
  if (!handle && before && before->is_egl != is_egl) return;
  checks::GlContext* const after = state->gl.find(handle);
  if (before) before->is_current = false;
  if (after) after->is_current = true;
  gl_thread.context = after;
  gl_thread.queries = nullptr;
}

void finished() {
  const Locked state;
  if (gl_thread.context) gl_thread.context->issued.complete();
}

void pixels_read() {
  const GlQueries* gl = current_gl();
  if (!gl || gl->integer(GL_PIXEL_PACK_BUFFER_BINDING) == 0) finished();
}

void fence_set(const void* fence) {
  const Locked state;
  if (fence && gl_thread.context) state->gl.fences[fence] = gl_thread.context->issued;
}

void fence_follows_event(const void* fence, void* event) {
  const Locked state;
  if (fence) state->gl.fences[fence] = state->queues.past_of(static_cast<cl_event>(event));
}

void fence_reached(const void* fence) {
  const Locked state;
  if (const auto found = state->gl.fences.find(fence); found != state->gl.fences.end()) found->second.complete();
}

void waits_for_fence(const void* fence) {
  const Locked state;
  const auto found = state->gl.fences.find(fence);
  if (gl_thread.context && found != state->gl.fences.end()) gl_thread.context->issued.add(found->second);
}

GlQueries& queries_of_context(checks::GlContext& context) {
  static auto& all = *new std::map<const checks::GlContext*, GlQueries>;
  {
    const Locked state;
    if (const auto found = all.find(&context); found != all.end()) return found->second;
  }
  GlQueries made(context, function_finder);
  const Locked state;
  return all.emplace(&context, std::move(made)).first->second;
}

}  // namespace

checks::GlContext* current_context() { return gl_thread.context; }

GlQueries* current_gl() {
  if (!gl_thread.context) return nullptr;
  if (!gl_thread.queries) gl_thread.queries = &queries_of_context(*gl_thread.context);
  return gl_thread.queries->can_ask() ? gl_thread.queries : nullptr;
}

bool is_current_by_the_window_system(void* handle, bool is_egl) {
  clgl_function_finder* const find = function_finder;
  const auto current =
      reinterpret_cast<void* (*)()>(find ? find(is_egl ? "eglGetCurrentContext" : "glXGetCurrentContext") : nullptr);
  return current && current() == handle;
}

}  // namespace clgl::watch

extern "C" __attribute__((visibility("default"))) const clgl_observer* clgl_observe_gl(clgl_function_finder* find) {
  using namespace clgl::watch;
  function_finder = find;
  static const clgl_observer observer = [] {
    clgl_observer made{.enters = enter_gl,
                       .leaves = leave_gl,
                       .context_made = context_made,
                       .context_destroyed = context_destroyed,
                       .made_current = made_current,
                       .display_closed = [](void* display) { Locked()->gl.record_display_closed(display); },
                       .program_changed = forget_program_inputs,
                       .finished = finished,
                       .pixels_read = pixels_read,
                       .fence_set = fence_set,
                       .fence_follows_event = fence_follows_event,
                       .fence_reached = fence_reached,
                       .waits_for_fence = waits_for_fence,
                       .fence_deleted = [](const void* fence) { Locked()->gl.fences.erase(fence); }};
    observe_uses(made);
    return made;
  }();
  return &observer;
}
