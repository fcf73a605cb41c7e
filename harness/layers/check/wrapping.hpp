// Checks of a call to clCreateFromGL*, but for those that look into a texture's levels.
#pragma once

#include <string_view>

#include "check/gl_tracker.hpp"

namespace clgl::checks {

struct TrackedContext {
  std::string device;
  std::string extensions;
  bool device_shares = false;
  std::optional<Finding> why_it_does_not_share;
  const GlContext* named = nullptr;  // Null where GL's calls are not seen.

  bool has(std::string_view extension) const;
};

// These two are for an acquire too.
std::optional<Finding> check_context_shares(const TrackedContext& context);
std::optional<Finding> check_gl_lives(const TrackedContext& context);

std::optional<Finding> check_flags(const GlObject& object, cl_mem_flags flags);
std::optional<Finding> check_target(const GlObject& object, std::string_view call, bool is_allowed);
// For a call whose object is otherwise in order.
std::optional<Finding> check_format(const GlObject& object, const GlFacts& facts, const TrackedContext& context,
                                    bool was_accepted);
std::optional<Finding> check_repetition(const TrackedObject& newest);

}  // namespace clgl::checks
