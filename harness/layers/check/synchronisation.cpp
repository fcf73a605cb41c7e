#include "check/synchronisation.hpp"

#include <fmt/format.h>

namespace clgl::checks {
namespace {

// Implicit synchronisation reaches only the context that is current on the thread of the acquire or release.
Finding missing_wait(const TrackedObject& object, const std::string& what, bool in_current_context, Id error,
                     Id portability) {
  if (!in_current_context)
    return {error, object.gl, what + ", and the GL context that ran it was not current where OpenCL was called"};
  if (!object.has_implicit_sync) return {error, object.gl, what + ", and this device lacks cl_khr_gl_event"};
  return {portability, object.gl, what + ", which is safe only with cl_khr_gl_event"};
}

}  // namespace

std::optional<Finding> check_gl_finished(const TrackedObject& object, const Past& past, const GlContext* current) {
  if (past.awaits_host()) return std::nullopt;
  std::optional<Finding> finding;
  for (const auto& [context, use] : object.gl_uses) {
    // The current context may itself have waited for another's fence.
    const bool in_current_context = current && current->issued.covers(use);
    if (past.covers(use) || (finding && in_current_context)) continue;
    finding = missing_wait(
        object, fmt::format("{} is acquired with no wait for the {} that uses it", to_string(object.gl), use->call),
        in_current_context, Id::gl_not_finished, Id::implicit_sync_at_acquire);
  }
  return finding;
}

std::optional<Finding> check_gl_use(const TrackedObject& object, const GlContext& context, std::string_view call,
                                    std::string_view verb) {
  if (object.acquired) {
    if (object.before_acquire.awaits_host()) return std::nullopt;
    return Finding{Id::gl_use_while_acquired, object.gl,
                   fmt::format("{} {} {} while OpenCL has acquired it", call, verb, to_string(object.gl))};
  }
  if (context.issued.covers(object.last_release) || object.before_acquire.awaits_host()) return std::nullopt;
  return missing_wait(object, fmt::format("{} {} {} with no wait for its release", call, verb, to_string(object.gl)),
                      object.current_at_release == &context, Id::cl_not_finished, Id::implicit_sync_at_release);
}

std::optional<Finding> check_comes_after(const TrackedObject& object, std::string_view call, const Past& past,
                                         const Mark& earlier) {
  if (past.covers(earlier) || past.awaits_host()) return std::nullopt;
  return Finding{
      Id::unordered_commands, object.gl,
      fmt::format("nothing makes {} wait for the earlier {} on {}", call, earlier->call, to_string(object.gl))};
}

}  // namespace clgl::checks
