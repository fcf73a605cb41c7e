#include "check/queues.hpp"

namespace clgl::checks {
namespace {

Mark new_wait_for_host() { return std::make_shared<Command>(Command{.call = "", .awaits_host = true}); }

}  // namespace

void Queues::record_queue(cl_command_queue handle, cl_context context, bool in_order) {
  queues_[handle] = {context, in_order};
}

void Queues::record_retain(cl_command_queue handle) {
  if (Queue* queue = find(handle)) ++queue->references;
}

void Queues::record_release(cl_command_queue handle) {
  Queue* queue = find(handle);
  if (!queue || --queue->references > 0) return;
  queue->enqueued.complete();  // Drivers wait here, although they need not.
  queues_.erase(handle);
}

Queue* Queues::find(cl_command_queue handle) {
  const auto found = queues_.find(handle);
  return found == queues_.end() ? nullptr : &found->second;
}

Past Queues::past_of_next(Queue& queue, std::span<const cl_event> wait_list) {
  Past past = queue.before_next;
  for (cl_event handle : wait_list) {
    if (const auto event = events_.find(handle)) {
      past.add(event->past);
      continue;
    }
    if (!queue.unseen_event || queue.unseen_event->complete) queue.unseen_event = new_wait_for_host();
    past.add(queue.unseen_event);
  }
  return past;
}

void Queues::record_command(cl_command_queue handle, const Past& past, bool is_barrier, cl_event event) {
  Queue* queue = find(handle);
  if (!queue) return;
  queue->enqueued.add(past);
  if (queue->in_order || is_barrier) queue->before_next.add(past);
  if (event) record_event(event, past);
}

void Queues::record_event(cl_event event, Past past) {
  events_.add(event, std::make_shared<Event>(Event{std::move(past)}));
}

void Queues::record_user_event(cl_event event) {
  const auto record = std::make_shared<Event>(Event{.own = new_wait_for_host()});
  record->past.add(record->own);
  events_.add(event, record);
}

Past Queues::past_of(cl_event event) const {
  if (const auto record = events_.find(event)) return record->past;
  Past everything;
  for (const auto& [handle, queue] : queues_) everything.add(queue.enqueued);
  return everything;
}

}  // namespace clgl::checks
