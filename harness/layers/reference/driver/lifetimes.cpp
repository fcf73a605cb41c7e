// Keeps the records in step with the application's references. A record goes before its handle does, because the base
// driver may give the same address to another thread at once.
#include "reference/driver/driver.hpp"
#include "reference/driver/records.hpp"

namespace clgl::reference {
namespace {

template <auto entry>
constexpr auto create_queue = [](cl_context context, auto... rest) {
  cl_command_queue queue = (next.*entry)(context, rest...);
  if (queue && records().contexts.find(context)) {
    records().queues.add(queue, std::make_shared<QueueRecord>(QueueRecord{context}));
    records().contexts.retain(context);
  }
  return queue;
};

template <auto entry, auto registry>
constexpr auto retain_handle = [](auto handle) {
  (records().*registry).retain(handle);
  return (next.*entry)(handle);
};

template <auto entry, auto registry>
constexpr auto release_handle = [](auto handle) {
  (records().*registry).release(handle);
  return (next.*entry)(handle);
};

cl_int CL_API_CALL release_queue(cl_command_queue queue) {
  if (const auto record = records().queues.release(queue)) records().contexts.release(record->context);
  return next.clReleaseCommandQueue(queue);
}

cl_int CL_API_CALL release_memory(cl_mem memory) {
  const auto shared = records().objects.release(memory);
  if (shared) records().contexts.release(shared->context);
  const cl_int status = next.clReleaseMemObject(memory);
  if (shared && shared->texel_buffer) next.clReleaseMemObject(shared->texel_buffer);
  return status;
}

}  // namespace

void install_lifetimes(Table& table) {
  table.clCreateCommandQueue = create_queue<&Table::clCreateCommandQueue>;
  table.clCreateCommandQueueWithProperties = create_queue<&Table::clCreateCommandQueueWithProperties>;
  table.clRetainContext = retain_handle<&Table::clRetainContext, &Records::contexts>;
  table.clRetainCommandQueue = retain_handle<&Table::clRetainCommandQueue, &Records::queues>;
  table.clRetainMemObject = retain_handle<&Table::clRetainMemObject, &Records::objects>;
  table.clRetainEvent = retain_handle<&Table::clRetainEvent, &Records::events>;
  table.clReleaseContext = release_handle<&Table::clReleaseContext, &Records::contexts>;
  table.clReleaseEvent = release_handle<&Table::clReleaseEvent, &Records::events>;
  table.clReleaseCommandQueue = release_queue;
  table.clReleaseMemObject = release_memory;
}

}  // namespace clgl::reference
