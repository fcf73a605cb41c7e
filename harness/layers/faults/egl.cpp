#include "faults/egl.hpp"

#include <algorithm>

#include "faults/damage.hpp"
#include "layer/host_access.hpp"

namespace clgl::reference {
namespace {

// Changes what OpenCL holds of each EGL image in the list, just after an acquire or just before a release.
using EglDamage = void (*)(const Mapping& contents);

// The list is one that the driver has taken, or is about to. An image that the host may not map is left alone.
void enqueue_egl_damage(EglDamage damage, cl_command_queue queue, std::span<const cl_mem> list, WaitList wait_list) {
  for (cl_mem memory : list) {
    if (!memory) continue;
    const HostAccess access{memory, CL_MAP_READ | CL_MAP_WRITE, damage};
    error_code_of([&] { enqueue_host_access(queue, {&access, 1}, wait_list); });
  }
}

void damage_after_egl_acquire(Table& table, EglDamage damage) {
  static const EglDamage planted = damage;
  table.clEnqueueAcquireEGLObjectsKHR = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... rest) {
    const cl_int status = next.clEnqueueAcquireEGLObjectsKHR(queue, count, list, rest...);
    if (status == CL_SUCCESS) enqueue_egl_damage(planted, queue, {list, count}, {});
    return status;
  };
}

void damage_before_egl_release(Table& table, EglDamage damage) {
  static const EglDamage planted = damage;
  table.clEnqueueReleaseEGLObjectsKHR = [](cl_command_queue queue, cl_uint count, const cl_mem* list,
                                           cl_uint wait_count, const cl_event* waits, cl_event* event) {
    // Bad arguments are left for the driver to refuse.
    if (queue && list && (wait_count == 0) == (waits == nullptr) && std::count(waits, waits + wait_count, nullptr) == 0)
      enqueue_egl_damage(planted, queue, {list, count}, {waits, wait_count});
    return next.clEnqueueReleaseEGLObjectsKHR(queue, count, list, wait_count, waits, event);
  };
}

// As a driver would that takes EGL's first row for the top one.
void egl_image_upside_down(Table& table) {
  damage_after_egl_acquire(table, [](const Mapping& contents) { flip_rows(nullptr, contents); });
}

void egl_release_loses_last_row(Table& table) {
  damage_before_egl_release(table, [](const Mapping& contents) {
    std::ranges::fill(contents.row(contents.extent.height - 1, 0), std::byte{});
  });
}

void egl_image_takes_any_property(Table& table) {
  change_egl_wrapping(table, [](EglWrapping call) {
    call.properties = nullptr;
    return call.pass_on();
  });
}

void egl_acquire_accepts_ordinary_image(Table& table) {
  table.clEnqueueAcquireEGLObjectsKHR = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... rest) {
    const cl_int status = next.clEnqueueAcquireEGLObjectsKHR(queue, count, list, rest...);
    return status == CL_INVALID_EGL_OBJECT_KHR ? next.clEnqueueMarkerWithWaitList(queue, rest...) : status;
  };
}

bool is_pending_egl_fence(cl_event event) {
  return is_of_an_egl_fence(event) &&
         ask<cl_int>(next.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_SUBMITTED;
}

void egl_fence_signals_early(Table& table) {
  const auto complete_it = [](cl_event event, cl_int& status) {
    if (is_pending_egl_fence(event)) status = CL_COMPLETE;
  };
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int>(table, complete_it);
}

void egl_fence_event_is_gl_fence_event(Table& table) {
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_TYPE, cl_uint>(table, [](cl_event, cl_command_type& type) {
    if (type == CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR) type = CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR;
  });
}

// Zeros stand for the stale data, as in acquire-ignores-fence.
void egl_acquire_ignores_fence(Table& table) {
  table.clEnqueueAcquireEGLObjectsKHR = [](cl_command_queue queue, cl_uint count, const cl_mem* list,
                                           cl_uint wait_count, const cl_event* waits, cl_event* event) {
    const bool too_early = waits && std::any_of(waits, waits + wait_count, is_pending_egl_fence);
    const cl_int status = next.clEnqueueAcquireEGLObjectsKHR(queue, count, list, wait_count, waits, event);
    if (status == CL_SUCCESS && too_early)
      enqueue_egl_damage([](const Mapping& contents) { zero_contents(nullptr, contents); }, queue, {list, count}, {});
    return status;
  };
}

}  // namespace

bool is_of_an_egl_fence(cl_event event) {
  return event && ask<cl_command_type>(next.clGetEventInfo, event, CL_EVENT_COMMAND_TYPE) ==
                      CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR;
}

Faults egl_faults() {
  return {
      {"egl-image-upside-down", egl_image_upside_down},
      {"egl-release-loses-last-row", egl_release_loses_last_row},
      {"egl-image-takes-any-property", egl_image_takes_any_property},
      {"egl-acquire-ignores-wait-list", ignore_wait_list<egl_acquire_entry>},
      {"egl-acquire-accepts-ordinary-image", egl_acquire_accepts_ordinary_image},
      {"egl-fence-signals-early", egl_fence_signals_early},
      {"egl-fence-event-is-gl-fence-event", egl_fence_event_is_gl_fence_event},
      {"egl-acquire-ignores-fence", egl_acquire_ignores_fence},
      {"legal-egl-read-only", refuse_optional_egl_flags<CL_INVALID_OPERATION>},
  };
}

}  // namespace clgl::reference
