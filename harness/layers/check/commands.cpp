#include "check/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clgl::checks {
namespace {

// Finds the objects that are in the wanted state already, or will be because the list has named them before.
std::vector<Finding> repeated_handovers(const Tracker& tracker, std::span<const cl_mem> list, bool acquired, Id id,
                                        const char* mistake) {
  std::vector<Finding> findings;
  for (auto memory = list.begin(); memory != list.end(); ++memory) {
    const auto object = tracker.object_behind(*memory);
    if (object && (object->acquired == acquired || std::find(list.begin(), memory, *memory) != memory)) {
      findings.push_back({id, object->gl, to_string(object->gl) + mistake});
    }
  }
  return findings;
}

}  // namespace

std::optional<Finding> check_list(std::string_view call, std::string_view items, cl_uint count, const void* list) {
  if ((count == 0) == (list == nullptr)) return std::nullopt;
  return Finding{
      Id::invalid_object_list,
      {},
      fmt::format("for its {}, {} gets {}", items, call, list ? "a list and a count of 0" : "a count and no list")};
}

std::optional<Finding> check_is_shared(const Tracker& tracker, std::string_view call, std::span<const cl_mem> list) {
  const auto stranger = std::ranges::find_if(list, [&](cl_mem memory) { return !tracker.object_behind(memory); });
  if (stranger == list.end()) return std::nullopt;
  return Finding{Id::object_not_shared,
                 {},
                 fmt::format("entry {} of the list of {} is {}", stranger - list.begin(), call,
                             *stranger ? "no live object that was made from a GL object" : "null")};
}

std::optional<Finding> check_not_mapped(const TrackedObject& object) {
  if (object.mapping == GlMapping::none) return std::nullopt;
  return Finding{Id::mapped_in_gl, object.gl, to_string(object.gl) + " is acquired while GL has it mapped"};
}

std::optional<Finding> check_context(const Tracker& tracker, cl_mem memory, cl_context queues_context) {
  const auto object = tracker.object_behind(memory);
  if (!object || object->context == queues_context) return std::nullopt;
  return Finding{Id::object_of_another_context, object->gl,
                 to_string(object->gl) + " is shared with another CL context than the queue's"};
}

std::vector<Finding> check_acquire(const Tracker& tracker, std::span<const cl_mem> list) {
  return repeated_handovers(tracker, list, true, Id::acquired_twice,
                            " is acquired a second time, with no release between");
}

std::vector<Finding> check_release(const Tracker& tracker, std::span<const cl_mem> list) {
  return repeated_handovers(tracker, list, false, Id::released_without_acquire,
                            " is released without having been acquired");
}

std::optional<Finding> check_wait_list(const Tracker& tracker, std::string_view call,
                                       std::span<const cl_event> events) {
  for (cl_event event : events) {
    if (!tracker.is_fence_event(event)) continue;
    return Finding{Id::fence_event_outside_acquire, event,
                   fmt::format("{} waits for the event of a GL fence, which only an acquire may do", call)};
  }
  return std::nullopt;
}

std::vector<Finding> check_use(std::string_view call, const Objects& objects) {
  std::vector<Finding> findings;
  for (const auto& object : objects) {
    if (!object || object->acquired) continue;
    findings.push_back({Id::used_without_acquire, object->gl,
                        fmt::format("{} uses {}, which is not acquired", call, to_string(object->gl))});
  }
  return findings;
}

}  // namespace clgl::checks
