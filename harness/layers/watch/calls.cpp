#include "watch/calls.hpp"

#include <unistd.h>

#include <cstring>
#include <utility>

#include "watch/reporting.hpp"

namespace clgl::watch {
namespace {

thread_local const char* call_of_this_thread = nullptr;

findings::CallSlot* take_slot(const char* call) {
  auto& slots = tally().calls;
  static std::atomic<std::size_t> threads = static_cast<std::size_t>(getpid());
  thread_local const std::size_t first = threads++;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    findings::CallSlot& slot = slots[(first + i) % slots.size()];
    if (slot.taken.exchange(true, std::memory_order_acquire)) continue;
    std::strncpy(slot.call.data(), call, slot.call.size() - 1);
    return &slot;
  }
  return nullptr;
}

template <auto entry, class Result, class... Arguments>
void mark_call(reference::Table& table, const char* name, Result(CL_API_CALL* function)(Arguments...)) {
  static const auto unmarked = function;
  static const char* const call = name;
  if (!function) return;
  table.*entry = [](Arguments... arguments) -> Result {
    const CallInProgress marked(call);
    return unmarked(arguments...);
  };
}

// Direct3D's entries have no type here.
template <auto entry>
void mark_call(reference::Table& /*table*/, const char* /*name*/, void* /*function*/) {}

}  // namespace

const char* current_call() { return call_of_this_thread; }

CallInProgress::CallInProgress(const char* call)
    : outer_(std::exchange(call_of_this_thread, call)), slot_(call ? take_slot(call) : nullptr) {}

CallInProgress::~CallInProgress() {
  call_of_this_thread = outer_;
  if (slot_) slot_->taken.store(false, std::memory_order_release);
}

void mark_calls(reference::Table& table) {
#define CLGL_ENTRY(name) mark_call<&reference::Table::name>(table, #name, table.name);
#include "dispatch_entries.inc"
#undef CLGL_ENTRY
}

}  // namespace clgl::watch
