// Acquire copies from GL and release copies back, each when its turn in the queue comes. Access flags save neither
// copy: they bind only kernels, and a kernel may write only a part.
#include <algorithm>

#include "check/commands.hpp"
#include "layer/host_access.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/records.hpp"
#include "reference/findings.hpp"
#include "reference/gl/transfer.hpp"

namespace clgl::reference {
namespace {

struct Handover {
  decltype(&Table::clEnqueueAcquireGLObjects) entry;
  cl_command_type command;
  bool to_cl;
  cl_map_flags map_flags;
  decltype(&read_from_gl) copy;
  decltype(&checks::check_acquire) check_list;
};

constexpr Handover acquiring{&Table::clEnqueueAcquireGLObjects,
                             CL_COMMAND_ACQUIRE_GL_OBJECTS,
                             true,
                             CL_MAP_WRITE,
                             read_from_gl,
                             checks::check_acquire};
constexpr Handover releasing{&Table::clEnqueueReleaseGLObjects,
                             CL_COMMAND_RELEASE_GL_OBJECTS,
                             false,
                             CL_MAP_READ,
                             write_to_gl,
                             checks::check_release};

struct ListedObject {
  cl_mem handle;
  cl_mem memory;  // Where its bytes are.
  std::shared_ptr<SharedObject> shared;
};

std::vector<ListedObject> valid_objects(cl_context context, cl_uint count, const cl_mem* list) {
  require((count == 0) == (list == nullptr), CL_INVALID_VALUE);
  std::vector<ListedObject> objects;
  for (cl_mem memory : std::span(list, count)) {
    require(memory, CL_INVALID_MEM_OBJECT);
    const auto shared = records().objects.find(memory);
    require(shared != nullptr, CL_INVALID_GL_OBJECT);
    refuse_if(checks::check_context(tracker(), memory, context), CL_INVALID_CONTEXT);
    objects.push_back({memory, shared->texel_buffer ? shared->texel_buffer : memory, shared});
  }
  return objects;
}

HostAccess copy_of(const Handover& handover, const std::shared_ptr<ShareGroup>& group, const ListedObject& listed) {
  return {listed.memory, handover.map_flags,
          [group, shared = listed.shared, copy = handover.copy](const Mapping& mapping) {
            group->run([&](const Gl& gl) {
              require_unchanged(gl, shared->object, shared->storage);  // Again, since it may be much later.
              copy(gl, shared->object, shared->storage, mapping);
            });
          }};
}

// Those that change sides, each once.
std::vector<ListedObject> objects_to_move(const std::vector<ListedObject>& objects, bool to_cl) {
  std::vector<ListedObject> moving;
  for (const ListedObject& listed : objects) {
    const bool repeated = std::ranges::count(moving, listed.handle, &ListedObject::handle) > 0;
    if (listed.shared->acquired != to_cl && !repeated) moving.push_back(listed);
  }
  return moving;
}

void mark_acquired(const std::vector<ListedObject>& objects, bool acquired) {
  for (const ListedObject& listed : objects) {
    listed.shared->acquired = acquired;
    tracker().record_acquired(listed.handle, acquired);
  }
}

template <const Handover& handover>
cl_int CL_API_CALL hand_over(cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                             const cl_event* waits, cl_event* event) {
  if (!queue) return CL_INVALID_COMMAND_QUEUE;
  if (!is_reference(queue)) return (next.*handover.entry)(queue, count, list, wait_count, waits, event);
  return error_code_of([&] {
    cl_context context = context_of(queue);
    const auto group = share_group_of(context);
    const auto objects = valid_objects(context, count, list);
    const WaitList wait_list = valid_wait_list(context, wait_count, waits);
    if (objects.empty() && !event) return;

    // Implicit synchronisation: GL's earlier commands come before an acquire, and its later ones after a release.
    const Gl* callers_gl = objects.empty() ? nullptr : group->callers_gl();
    if (callers_gl && handover.to_cl) callers_gl->Finish();
    group->run([&](const Gl& gl) {
      for (const ListedObject& listed : objects) require_unchanged(gl, listed.shared->object, listed.shared->storage);
    });

    report(handover.check_list(tracker(), {list, count}));
    const auto moving = objects_to_move(objects, handover.to_cl);
    std::vector<HostAccess> copies;
    copies.reserve(moving.size());
    for (const ListedObject& listed : moving) copies.push_back(copy_of(handover, group, listed));
    auto [parts, status] = enqueue_host_access(queue, copies, wait_list);
    cl_event handle = parts.back().get();

    // Another thread may use the objects while a release blocks, so they are marked first and put back on an error.
    mark_acquired(moving, handover.to_cl);
    try {
      if (callers_gl && !handover.to_cl) {
        next.clWaitForEvents(1, &handle);  // A failed wait list is no error of this call, and shows in the event.
        check(*status);
      }
      if (event) *event = event_of_handover(handover.command, std::move(parts), status);
    } catch (...) {
      mark_acquired(moving, !handover.to_cl);
      throw;
    }
  });
}

}  // namespace

void install_acquire(Table& table) {
  table.clEnqueueAcquireGLObjects = hand_over<acquiring>;
  table.clEnqueueReleaseGLObjects = hand_over<releasing>;
}

}  // namespace clgl::reference
