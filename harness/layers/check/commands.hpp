// Checks of a command that is about to be enqueued. `call` is its function's name.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "check/finding.hpp"
#include "check/tracker.hpp"

namespace clgl::checks {

// For an acquire or a release.
std::optional<Finding> check_list(std::string_view call, std::string_view items, cl_uint count, const void* list);
std::optional<Finding> check_is_shared(const Tracker& tracker, std::string_view call, std::span<const cl_mem> list);
std::optional<Finding> check_not_mapped(const TrackedObject& object);
std::optional<Finding> check_context(const Tracker& tracker, cl_mem memory, cl_context queues_context);
std::vector<Finding> check_acquire(const Tracker& tracker, std::span<const cl_mem> list);
std::vector<Finding> check_release(const Tracker& tracker, std::span<const cl_mem> list);

// For any command but an acquire.
std::optional<Finding> check_wait_list(const Tracker& tracker, std::string_view call, std::span<const cl_event> events);
// A null object is one that is not shared.
std::vector<Finding> check_use(std::string_view call, const Objects& objects);

}  // namespace clgl::checks
