// Acquire copies from an EGL image and release copies back, each when its turn in the queue comes. The extension has
// no implicit synchronisation, so neither waits for GL and neither blocks.
#include <algorithm>

#include "check/commands.hpp"
#include "layer/host_access.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/egl.hpp"
#include "reference/driver/records.hpp"
#include "reference/findings.hpp"

namespace clgl::reference {
namespace {

struct EglHandover {
  decltype(&Table::clEnqueueAcquireEGLObjectsKHR) entry;
  const char* call;
  cl_command_type command;
  bool to_cl;
};

constexpr EglHandover egl_acquiring{&Table::clEnqueueAcquireEGLObjectsKHR, "clEnqueueAcquireEGLObjectsKHR",
                                    CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR, true};
constexpr EglHandover egl_releasing{&Table::clEnqueueReleaseEGLObjectsKHR, "clEnqueueReleaseEGLObjectsKHR",
                                    CL_COMMAND_RELEASE_EGL_OBJECTS_KHR, false};

struct ListedImage {
  cl_mem handle;
  std::shared_ptr<EglImageRecord> record;
};

// Those that change sides, each once.
std::vector<ListedImage> valid_images_to_move(cl_context context, std::span<const cl_mem> list, bool to_cl) {
  std::vector<ListedImage> moving;
  for (cl_mem memory : list) {
    require(memory, CL_INVALID_MEM_OBJECT);
    refuse_if(checks::check_context(tracker(), memory, context), CL_INVALID_MEM_OBJECT);
    const auto record = egl_images().find(memory);
    require(record != nullptr, CL_INVALID_EGL_OBJECT_KHR);
    if (record->acquired != to_cl && std::ranges::count(moving, memory, &ListedImage::handle) == 0)
      moving.push_back({memory, record});
  }
  return moving;
}

// The event of a GL fence is for clEnqueueAcquireGLObjects alone.
void require_no_gl_fence(const char* call, WaitList wait_list) {
  for (cl_event event : wait_list) {
    if (!is_egl_fence_event(event)) refuse_if(checks::check_wait_list(tracker(), call, {&event, 1}), CL_INVALID_EVENT);
  }
}

// The commands of one acquire or release. Each waits for the one before, since the queue may be out of order.
class CommandChain {
 public:
  CommandChain(cl_command_queue queue, WaitList wait_list) : queue_(queue), wait_list_(wait_list) {}

  void copy_image(cl_mem from, cl_mem to) {
    constexpr size_t origin[3] = {};
    const WaitList waits = next_waits();
    cl_event copied = nullptr;
    check(next.clEnqueueCopyImage(queue_, from, to, origin, origin, whole_region(from).data(),
                                  static_cast<cl_uint>(waits.size()), waits.empty() ? nullptr : waits.data(), &copied));
    events.emplace_back(copied);
  }

  WorkStatus access(std::span<const HostAccess> accesses) {
    auto enqueued = enqueue_host_access(queue_, accesses, next_waits());
    std::ranges::move(enqueued.events, std::back_inserter(events));
    return enqueued.status;
  }

  std::vector<Event> events;

 private:
  WaitList next_waits() {
    if (events.empty()) return wait_list_;
    last_ = events.back().get();
    return {&last_, 1};
  }

  cl_command_queue queue_;
  WaitList wait_list_;
  cl_event last_ = nullptr;
};

HostAccess copy_of_image(const ListedImage& listed, bool to_cl) {
  const auto record = listed.record;
  cl_mem mapped = record->mappable ? record->mappable.get() : listed.handle;
  if (to_cl) return {mapped, CL_MAP_WRITE, [record](const Mapping& to) { record->sibling.read(to); }};
  return {mapped, CL_MAP_READ, [record](const Mapping& from) { record->sibling.write(from); }};
}

WorkStatus enqueue_image_copies(CommandChain& chain, const std::vector<ListedImage>& moving, bool to_cl) {
  std::vector<HostAccess> copies;
  for (const ListedImage& listed : moving) {
    if (!to_cl && listed.record->mappable) chain.copy_image(listed.handle, listed.record->mappable.get());
    copies.push_back(copy_of_image(listed, to_cl));
  }
  WorkStatus status = chain.access(copies);
  for (const ListedImage& listed : moving) {
    if (to_cl && listed.record->mappable) chain.copy_image(listed.record->mappable.get(), listed.handle);
  }
  return status;
}

template <const EglHandover& handover>
cl_int CL_API_CALL hand_over_images(cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                                    const cl_event* waits, cl_event* event) {
  if (!queue) return CL_INVALID_COMMAND_QUEUE;
  if (!is_reference(queue)) return (next.*handover.entry)(queue, count, list, wait_count, waits, event);
  return error_code_of([&] {
    cl_context context = context_of(queue);
    require((count == 0) == (list == nullptr), CL_INVALID_VALUE);
    const auto moving = valid_images_to_move(context, {list, count}, handover.to_cl);
    const WaitList wait_list = valid_wait_list(context, wait_count, waits);
    require_no_gl_fence(handover.call, wait_list);
    if (count == 0 && !event) return;

    report((handover.to_cl ? checks::check_acquire : checks::check_release)(tracker(), {list, count}));
    CommandChain chain(queue, wait_list);
    const WorkStatus status = enqueue_image_copies(chain, moving, handover.to_cl);
    for (const ListedImage& listed : moving) {
      listed.record->acquired = handover.to_cl;
      tracker().record_acquired(listed.handle, handover.to_cl);
    }
    if (event) *event = event_of_handover(handover.command, std::move(chain.events), status);
  });
}

}  // namespace

void install_egl_acquire(Table& table) {
  table.clEnqueueAcquireEGLObjectsKHR = hand_over_images<egl_acquiring>;
  table.clEnqueueReleaseEGLObjectsKHR = hand_over_images<egl_releasing>;
}

}  // namespace clgl::reference
