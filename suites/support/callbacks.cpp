#include "support/callbacks.hpp"

#include <deque>

#include "notes/notes.hpp"

namespace clgl {

// Never freed, because a faulty driver may call back twice, or after the test.
Callbacks::Ticket* Callbacks::ticket(int number) {
  static auto* tickets = new std::deque<Ticket>;
  return &tickets->emplace_back(Ticket{log_, number});
}

void Callbacks::record(void* ticket) {
  const auto& [log, number] = *static_cast<Ticket*>(ticket);
  const std::lock_guard lock(log->mutex);
  log->numbers.push_back(number);
  log->changed.notify_all();
}

void Callbacks::on_deletion(cl_mem memory, int number) {
  cl::check(clSetMemObjectDestructorCallback(
      memory, [](cl_mem, void* data) { record(data); }, ticket(number)));
}

void Callbacks::on_deletion(cl_context context, int number) {
  cl::check(clSetContextDestructorCallback(
      context, [](cl_context, void* data) { record(data); }, ticket(number)));
}

void Callbacks::on_completion(cl_event event, int number) {
  cl::check(clSetEventCallback(
      event, CL_COMPLETE, [](cl_event, cl_int, void* data) { record(data); }, ticket(number)));
}

std::vector<int> Callbacks::so_far() const {
  const std::lock_guard lock(log_->mutex);
  notes::in_c(log_->numbers.empty(), "callback_count == 0");
  return log_->numbers;
}

std::vector<int> Callbacks::await(std::size_t count) const {
  std::unique_lock lock(log_->mutex);
  log_->changed.wait_for(lock, std::chrono::seconds(5), [&] { return log_->numbers.size() >= count; });
  if (notes::listener != nullptr)
    notes::listener->asked("calls", std::ssize(log_->numbers), fmt::format("await_callbacks({})", count), {});
  return log_->numbers;
}

}  // namespace clgl
