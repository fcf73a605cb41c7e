#include "layer/host_access.hpp"

#include <algorithm>
#include <vector>

#include "layer/background.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"

namespace clgl::reference {
namespace {

using HostWork = std::function<void()>;

// The work does not throw: it keeps its first error in `status`.
HostWork keeping_status(const HostAccess& access, const Mapping& mapping, const WorkStatus& status) {
  return [work = access.work, mapping, status] {
    cl_int none = CL_SUCCESS;
    status->compare_exchange_strong(none, error_code_of([&] { work(mapping); }));
  };
}

// Calls an enqueue function whose last parameters are the wait list and the event.
template <class Function, class... Arguments>
Event enqueue(WaitList wait_list, Function function, Arguments... arguments) {
  cl_event event = nullptr;
  check(function(arguments..., static_cast<cl_uint>(wait_list.size()), wait_list.empty() ? nullptr : wait_list.data(),
                 &event));
  return Event(event);
}

Event after(const Event& earlier, auto function, auto... arguments) {
  cl_event event = earlier.get();
  return enqueue({&event, 1}, function, arguments...);
}

void CL_CALLBACK do_host_work(void* argument) {
  const std::unique_ptr<HostWork> work(*static_cast<HostWork**>(argument));
  (*work)();
}

Event enqueue_native_kernel(cl_command_queue queue, HostWork work, const Event& ready) {
  auto owned = std::make_unique<HostWork>(std::move(work));
  HostWork* argument = owned.get();
  Event done =
      after(ready, next.clEnqueueNativeKernel, queue, do_host_work, &argument, sizeof argument, 0u, nullptr, nullptr);
  done.get_deleter().work = owned.release();
  return done;
}

Event enqueue_on_thread(cl_command_queue queue, HostWork work, const Event& ready) {
  Event worked(checked(next.clCreateUserEvent, context_of(queue)));
  check(next.clFlush(queue));
  cl_event gate = worked.get();
  Event done = after(worked, next.clEnqueueMarkerWithWaitList, queue);
  try {
    in_background([work = std::move(work), ready = retained(ready.get()), worked = retained(gate)]() mutable {
      cl_event event = ready.get();
      const cl_int waited = next.clWaitForEvents(1, &event);
      if (waited == CL_SUCCESS) work();
      work = nullptr;
      next.clSetUserEventStatus(worked.get(), waited);
    });
  } catch (...) {
    next.clSetUserEventStatus(gate, CL_COMPLETE);  // Otherwise the marker would hold up the queue for ever.
    throw;
  }
  return done;
}

// A native kernel needs no second thread, which a driver that only works inside a wait (Oclgrind) could not bear.
Event enqueue_host_work(cl_command_queue queue, HostWork work, const Event& ready) {
  const auto capabilities =
      ask<cl_device_exec_capabilities>(next.clGetDeviceInfo, device_of(queue), CL_DEVICE_EXECUTION_CAPABILITIES);
  if (capabilities & CL_EXEC_NATIVE_KERNEL) return enqueue_native_kernel(queue, std::move(work), ready);
  return enqueue_on_thread(queue, std::move(work), ready);
}

std::pair<Mapping, Event> enqueue_map(cl_command_queue queue, const HostAccess& access, WaitList wait_list) {
  const auto count = static_cast<cl_uint>(wait_list.size());
  const cl_event* events = wait_list.empty() ? nullptr : wait_list.data();
  const cl_mem_object_type type = type_of(access.memory);
  cl_event mapped = nullptr;
  Mapping mapping;
  void* data = nullptr;
  if (type == CL_MEM_OBJECT_BUFFER) {
    mapping.extent.width = ask<size_t>(next.clGetMemObjectInfo, access.memory, CL_MEM_SIZE);
    data = checked(next.clEnqueueMapBuffer, queue, access.memory, CL_FALSE, access.flags, 0u, mapping.extent.width,
                   count, events, &mapped);
  } else {
    constexpr size_t origin[3] = {};
    const auto region = whole_region(access.memory);
    mapping.extent = {region[0], region[1], region[2]};
    mapping.texel_size = ask<size_t>(next.clGetImageInfo, access.memory, CL_IMAGE_ELEMENT_SIZE);
    data = checked(next.clEnqueueMapImage, queue, access.memory, CL_FALSE, access.flags, origin, region.data(),
                   &mapping.row_pitch, &mapping.slice_pitch, count, events, &mapped);
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) std::swap(mapping.extent.height, mapping.extent.depth);
  }
  mapping.data = static_cast<std::byte*>(data);
  mapping.row_pitch = std::max(mapping.row_pitch, mapping.extent.width * mapping.texel_size);
  mapping.slice_pitch = std::max(mapping.slice_pitch, mapping.row_pitch * mapping.extent.height);
  return {mapping, Event(mapped)};
}

}  // namespace

void EventReleaser::operator()(cl_event event) const {
  if (work && ask<cl_int>(next.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) < 0) delete work;
  next.clReleaseEvent(event);
}

Event retained(cl_event event) {
  check(next.clRetainEvent(event));
  return Event(event);
}

std::array<size_t, 3> whole_region(cl_mem image) {
  const auto size = [&](cl_image_info name) { return ask<size_t>(next.clGetImageInfo, image, name); };
  const size_t width = size(CL_IMAGE_WIDTH);
  switch (type_of(image)) {
    case CL_MEM_OBJECT_IMAGE1D_ARRAY: return {width, size(CL_IMAGE_ARRAY_SIZE), 1};
    case CL_MEM_OBJECT_IMAGE2D: return {width, size(CL_IMAGE_HEIGHT), 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY: return {width, size(CL_IMAGE_HEIGHT), size(CL_IMAGE_ARRAY_SIZE)};
    case CL_MEM_OBJECT_IMAGE3D: return {width, size(CL_IMAGE_HEIGHT), size(CL_IMAGE_DEPTH)};
    default: return {width, 1, 1};
  }
}

EnqueuedAccess enqueue_host_access(cl_command_queue queue, std::span<const HostAccess> accesses, WaitList wait_list) {
  const auto status = std::make_shared<std::atomic<cl_int>>(CL_SUCCESS);
  std::vector<Event> events;
  if (accesses.empty()) events.push_back(enqueue(wait_list, next.clEnqueueMarkerWithWaitList, queue));
  for (const HostAccess& access : accesses) {
    cl_event previous = events.empty() ? nullptr : events.back().get();
    auto mapped = enqueue_map(queue, access, previous ? WaitList(&previous, 1) : wait_list);
    const Mapping mapping = mapped.first;
    events.push_back(std::move(mapped.second));
    const auto unmap = [&] {
      events.push_back(after(events.back(), next.clEnqueueUnmapMemObject, queue, access.memory, mapping.data));
    };
    try {
      events.push_back(enqueue_host_work(queue, keeping_status(access, mapping, status), events.back()));
    } catch (...) {
      unmap();
      throw;
    }
    unmap();
  }
  return {std::move(events), status};
}

}  // namespace clgl::reference
