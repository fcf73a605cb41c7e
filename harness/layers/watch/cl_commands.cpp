// Each other command: the shared objects that it uses, and its place in the order of its queue.

#include "check/commands.hpp"
#include "check/synchronisation.hpp"
#include "layer/commands.hpp"
#include "watch/calls.hpp"
#include "watch/cl_watch.hpp"
#include "watch/reporting.hpp"

namespace clgl::watch {
namespace {

using checks::Past;
using reference::WaitList;

enum class CommandKind {
  read,
  write,
  map,
  image_copy,
  copy_with_buffer,
  blocking_svm,
  marker,
  barrier,
  host_function,  // may tell the host that it has run
  other,
};

// These have `blocking` as their first cl_bool.
constexpr bool may_block(CommandKind kind) {
  return kind == CommandKind::read || kind == CommandKind::write || kind == CommandKind::map ||
         kind == CommandKind::blocking_svm;
}

Features features_of_command(CommandKind kind, const checks::TrackedObject& object) {
  using enum CommandKind;
  Features features;
  const GLenum target = object.source.target;
  if (object.gl.kind == checks::GlName::Kind::egl_image) return features;
  if (kind == write && object.flags == CL_MEM_READ_ONLY) features.insert(Feature::host_write_to_read_only);
  if (kind == map && !object.source.is_buffer()) features.insert(Feature::map_image);
  if (target == GL_TEXTURE_BUFFER && may_block(kind)) features.insert(Feature::buffer_texture_host_access);
  if (target == GL_TEXTURE_BUFFER && (kind == image_copy || kind == copy_with_buffer))
    features.insert(Feature::buffer_texture_copy);
  if (target == GL_TEXTURE_1D_ARRAY && kind == copy_with_buffer) features.insert(Feature::array_1d_copy);
  return features;
}

class WatchedCommand {
 public:
  WatchedCommand(CommandKind kind, cl_command_queue queue, WaitList wait_list)
      : kind_(kind), queue_(queue), wait_list_(wait_list) {}

  void take(const auto& /*other_argument*/) {}
  void take(cl_kernel kernel) { objects_ = Locked()->tracker.shared_arguments(kernel); }
  void take(cl_mem memory) {
    if (auto object = Locked()->tracker.object_behind(memory)) objects_.push_back(std::move(object));
  }
  void take(cl_event* event) { event_ = event; }
  void take(cl_bool value) {
    if (!blocks_) blocks_ = may_block(kind_) && value != CL_FALSE;
  }

  void check() {
    meet_queue(queue_);
    report(judge());
    for (const auto& object : objects_) report_hazards(features_of_command(kind_, *object), object->gl);
  }

  void record() {
    const Locked state;
    const checks::Mark mark = objects_.empty() ? nullptr : checks::new_mark(current_call());
    for (const auto& object : objects_) {
      constexpr std::size_t most_kept = 16;
      std::erase_if(object->cl_uses, [&](const checks::Mark& use) { return past_.covers(use); });
      if (object->acquired && object->cl_uses.size() < most_kept) object->cl_uses.push_back(mark);
    }
    past_.add(mark);
    if (blocks_.value_or(false) || kind_ == CommandKind::host_function) past_.complete();
    state->queues.record_command(queue_, past_, kind_ == CommandKind::barrier, event_ ? *event_ : nullptr);
  }

 private:
  std::optional<Finding> judge() {
    const Locked state;
    checks::Queue* queue = state->queues.find(queue_);
    if (!queue) return std::nullopt;
    past_ = state->queues.past_of_next(*queue, wait_list_);
    if (wait_list_.empty() && (kind_ == CommandKind::marker || kind_ == CommandKind::barrier))
      past_.add(queue->enqueued);

    if (auto finding = checks::check_wait_list(state->tracker, current_call(), wait_list_)) return finding;
    Objects unacquired = objects_;
    std::erase_if(unacquired, [](const auto& object) { return object->acquired.load(); });
    if (!unacquired.empty()) return blaming(checks::check_use(current_call(), unacquired).front(), unacquired);
    for (const auto& object : objects_) {
      auto finding = checks::check_comes_after(*object, current_call(), past_, object->last_acquire);
      if (finding) return blaming(std::move(finding), objects_);
    }
    return std::nullopt;
  }

  CommandKind kind_;
  cl_command_queue queue_;
  WaitList wait_list_;
  cl_event* event_ = nullptr;
  std::optional<bool> blocks_;
  Objects objects_;
  Past past_;
};

template <auto entry, CommandKind kind, class Result, class... Arguments>
void watch_command(Table& table, Result(CL_API_CALL* below)(cl_command_queue, Arguments...)) {
  if (!below) return;
  table.*entry = [](cl_command_queue queue, Arguments... arguments) -> Result {
    WaitList wait_list;
    if constexpr ((std::is_same_v<Arguments, const cl_event*> || ...))
      wait_list = reference::wait_list_in(arguments...);
    WatchedCommand command(kind, queue, wait_list);
    (command.take(arguments), ...);
    command.check();
    const Result result = (next.*entry)(queue, arguments...);
    const bool is_a_map = std::is_pointer_v<Result>;
    if ((result == Result{}) != is_a_map) command.record();
    return result;
  };
}

}  // namespace

void watch_commands(Table& table) {
#define CLGL_WATCH(command, kind) \
  watch_command<&Table::clEnqueue##command, CommandKind::kind>(table, next.clEnqueue##command)
  CLGL_WATCH(ReadBuffer, read);
  CLGL_WATCH(ReadBufferRect, read);
  CLGL_WATCH(ReadImage, read);
  CLGL_WATCH(WriteBuffer, write);
  CLGL_WATCH(WriteBufferRect, write);
  CLGL_WATCH(WriteImage, write);
  CLGL_WATCH(MapBuffer, map);
  CLGL_WATCH(MapImage, map);
  CLGL_WATCH(CopyImage, image_copy);
  CLGL_WATCH(CopyImageToBuffer, copy_with_buffer);
  CLGL_WATCH(CopyBufferToImage, copy_with_buffer);
  CLGL_WATCH(SVMMemcpy, blocking_svm);
  CLGL_WATCH(SVMMap, blocking_svm);
  CLGL_WATCH(Marker, marker);
  CLGL_WATCH(MarkerWithWaitList, marker);
  CLGL_WATCH(Barrier, barrier);
  CLGL_WATCH(BarrierWithWaitList, barrier);
  CLGL_WATCH(WaitForEvents, barrier);
  CLGL_WATCH(NativeKernel, host_function);
  CLGL_WATCH(SVMFree, host_function);
  CLGL_WATCH(CopyBuffer, other);
  CLGL_WATCH(CopyBufferRect, other);
  CLGL_WATCH(FillBuffer, other);
  CLGL_WATCH(FillImage, other);
  CLGL_WATCH(UnmapMemObject, other);
  CLGL_WATCH(MigrateMemObjects, other);
  CLGL_WATCH(NDRangeKernel, other);
  CLGL_WATCH(Task, other);
  CLGL_WATCH(SVMMemFill, other);
  CLGL_WATCH(SVMUnmap, other);
  CLGL_WATCH(SVMMigrateMem, other);
#undef CLGL_WATCH
}

}  // namespace clgl::watch
