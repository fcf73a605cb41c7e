#pragma once

#include <string_view>

#include "findings/severity.hpp"

namespace clgl::checks {

enum class Id {
  several_window_systems,
  window_system_absent,
  context_without_display,
  context_of_another_display,
  handle_not_live,
  address_of_handle,
  truncated_handle,
  null_gl_properties,
  no_gl_properties,
  device_does_not_share,
  gl_context_destroyed,
  display_closed,
  wrong_gl_context,
  invalid_flags,
  invalid_target,
  no_such_gl_object,
  wrong_target,
  no_storage,
  level_out_of_range,
  incomplete_texture,
  unshareable_image,
  unshareable_format,
  optional_format,
  wrapped_repeatedly,
  invalid_object_list,
  object_not_shared,
  object_of_another_context,
  acquired_twice,
  released_without_acquire,
  used_without_acquire,
  destroyed_while_acquired,
  never_released,
  gl_use_while_acquired,
  mapped_in_gl,
  respecified_while_shared,
  deleted_while_shared,
  gl_not_finished,
  cl_not_finished,
  implicit_sync_at_acquire,
  implicit_sync_at_release,
  unordered_commands,
  fence_event_outside_acquire,
  argument_kind,
  argument_access,
  gl_name_as_argument,
  fails_on_other_driver,
  refused_by_driver,
};

struct IdWords {
  std::string_view name;  // Users' scripts read it, so it never changes. docs/checking-programs.md explains each.
  findings::Severity severity;
  std::string_view advice;
};
IdWords words_of(Id id);

}  // namespace clgl::checks
