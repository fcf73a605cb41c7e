// Each id of a finding: a mistake that trips it, and a legal near miss that does not. No driver is loaded.
#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "check/commands.hpp"
#include "check/gl_objects.hpp"
#include "check/properties.hpp"

namespace clgl::checks {
namespace {

using Ids = std::vector<Id>;

Ids ids(const std::optional<Finding>& finding) { return finding ? Ids{finding->id} : Ids{}; }
Ids ids(const std::vector<Finding>& findings) {
  Ids all;
  for (const Finding& finding : findings) all.push_back(finding.id);
  return all;
}

reference::Properties list_of(std::vector<cl_context_properties> list) {
  list.push_back(0);
  return reference::Properties(list.data());
}

constexpr GlName gl_buffer{GlName::Kind::buffer, 3};
constexpr GlName gl_texture{GlName::Kind::texture, 4};
constexpr Property display{CL_GLX_DISPLAY_KHR, 1};
constexpr std::intptr_t live_handle = INTPTR_MAX - 0x1000;

Ids handle_ids(std::intptr_t handle, std::intptr_t live = live_handle) {
  return ids(check_handle({CL_GL_CONTEXT_KHR, handle}, "context", [&](std::intptr_t one) { return one == live; }));
}

TEST(PropertyChecks, SeveralWindowSystems) {
  EXPECT_EQ(ids(check_one_window_system(list_of({CL_GLX_DISPLAY_KHR, 1, CL_EGL_DISPLAY_KHR, 1}))),
            Ids{Id::several_window_systems});
  EXPECT_EQ(ids(check_one_window_system(list_of({CL_GLX_DISPLAY_KHR, 1, CL_EGL_DISPLAY_KHR, 0}))), Ids{});
}

TEST(PropertyChecks, ContextWithoutDisplay) {
  EXPECT_EQ(ids(check_display_given(list_of({CL_GL_CONTEXT_KHR, 1}))), Ids{Id::context_without_display});
  EXPECT_EQ(ids(check_display_given(list_of({CL_GL_CONTEXT_KHR, 0}))), Ids{});
  EXPECT_EQ(ids(check_display_given(list_of({CL_GL_CONTEXT_KHR, 1, CL_EGL_DISPLAY_KHR, 1}))), Ids{});
}

TEST(PropertyChecks, WindowSystemAbsent) {
  EXPECT_EQ(ids(check_window_system_exists(display, false)), Ids{Id::window_system_absent});
  EXPECT_EQ(ids(check_window_system_exists(display, true)), Ids{});
}

TEST(PropertyChecks, ContextOfAnotherDisplay) {
  EXPECT_EQ(ids(check_same_display({CL_GL_CONTEXT_KHR, 1}, false)), Ids{Id::context_of_another_display});
  EXPECT_EQ(ids(check_same_display({CL_GL_CONTEXT_KHR, 1}, true)), Ids{});
}

TEST(PropertyChecks, DisplayClosed) {
  EXPECT_EQ(ids(check_display_open(display, false)), Ids{Id::display_closed});
  EXPECT_EQ(ids(check_display_open(display, true)), Ids{});
}

TEST(PropertyChecks, HandleNotLive) {
  EXPECT_EQ(handle_ids(live_handle + 8), Ids{Id::handle_not_live});
  EXPECT_EQ(handle_ids(0), Ids{Id::handle_not_live});
  EXPECT_EQ(handle_ids(live_handle), Ids{});
}

TEST(PropertyChecks, AddressOfHandle) {
  EXPECT_EQ(handle_ids(reinterpret_cast<std::intptr_t>(&live_handle)), Ids{Id::address_of_handle});
  const std::intptr_t points_at_itself = reinterpret_cast<std::intptr_t>(&points_at_itself);
  EXPECT_EQ(handle_ids(points_at_itself, points_at_itself), Ids{});
}

TEST(PropertyChecks, TruncatedHandle) {
  if (sizeof(void*) == 4) GTEST_SKIP() << "handles fit 32 bits";
  EXPECT_EQ(handle_ids(0x1000), Ids{Id::truncated_handle});
  EXPECT_EQ(handle_ids(0x1000, 0x1000), Ids{});
}

TEST(GlObjectChecks, IncompleteTexture) {
  EXPECT_EQ(ids(check_complete(gl_texture, {.has_all_levels = false, .samples_mipmaps = true})),
            Ids{Id::incomplete_texture});
  EXPECT_EQ(ids(check_complete(gl_texture, {.faces_agree = false})), Ids{Id::incomplete_texture});
  EXPECT_EQ(ids(check_complete(gl_texture, {.has_all_levels = false})), Ids{});
  EXPECT_EQ(ids(check_complete(gl_texture, {.samples_mipmaps = true})), Ids{});
}

TEST(GlObjectChecks, ChangedWhileShared) {
  EXPECT_EQ(ids(check_unchanged(gl_buffer, {false, false, false})), Ids{Id::deleted_while_shared});
  EXPECT_EQ(ids(check_unchanged(gl_buffer, {.same_storage = false})), Ids{Id::respecified_while_shared});
  EXPECT_EQ(ids(check_unchanged(gl_texture, {.buffer_exists = false})), Ids{Id::texture_buffer_deleted});
  EXPECT_EQ(ids(check_unchanged(gl_texture, {})), Ids{});
}

// The tracker never looks behind a handle, so any distinct addresses will do.
template <class Handle>
Handle new_handle() {
  static char places[64];
  static std::size_t used = 0;
  return reinterpret_cast<Handle>(&places[used++ % sizeof places]);
}

class CommandChecks : public testing::Test {
 protected:
  CommandChecks() { tracker.record_shared(shared, context, gl_buffer); }

  Tracker tracker;
  cl_context context = new_handle<cl_context>();
  cl_mem shared = new_handle<cl_mem>();
  cl_mem other = new_handle<cl_mem>();
};

TEST_F(CommandChecks, ObjectOfAnotherContext) {
  EXPECT_EQ(ids(check_context(tracker, shared, new_handle<cl_context>())), Ids{Id::object_of_another_context});
  EXPECT_EQ(ids(check_context(tracker, shared, context)), Ids{});
}

TEST_F(CommandChecks, AcquiredTwice) {
  EXPECT_EQ(ids(check_acquire(tracker, std::vector{shared, shared})), Ids{Id::acquired_twice});
  tracker.record_acquired(shared, true);
  EXPECT_EQ(ids(check_acquire(tracker, {&shared, 1})), Ids{Id::acquired_twice});
  tracker.record_acquired(shared, false);
  EXPECT_EQ(ids(check_acquire(tracker, {&shared, 1})), Ids{});
}

TEST_F(CommandChecks, ReleasedWithoutAcquire) {
  EXPECT_EQ(ids(check_release(tracker, {&shared, 1})), Ids{Id::released_without_acquire});
  tracker.record_acquired(shared, true);
  EXPECT_EQ(ids(check_release(tracker, {&shared, 1})), Ids{});
}

TEST_F(CommandChecks, UsedWithoutAcquire) {
  const auto findings = check_use(tracker, "clEnqueueReadBuffer", shared);
  ASSERT_EQ(ids(findings), Ids{Id::used_without_acquire});
  EXPECT_TRUE(std::get<GlName>(findings[0].object) == gl_buffer);
  EXPECT_EQ(findings[0].message, "clEnqueueReadBuffer uses GL buffer 3, which is not acquired");
  EXPECT_EQ(ids(check_use(tracker, "call", other)), Ids{});
}

TEST_F(CommandChecks, UsedThroughAViewOrAKernel) {
  auto* const kernel = new_handle<cl_kernel>();
  tracker.record_view(other, shared);
  tracker.record_argument(kernel, 0, other);
  EXPECT_EQ(ids(check_use(tracker, "call", other)), Ids{Id::used_without_acquire});
  EXPECT_EQ(ids(check_use(tracker, "call", kernel)), Ids{Id::used_without_acquire});
  tracker.record_acquired(shared, true);
  EXPECT_EQ(ids(check_use(tracker, "call", other)), Ids{});
  EXPECT_EQ(ids(check_use(tracker, "call", kernel)), Ids{});
}

TEST_F(CommandChecks, FenceEventOutsideAcquire) {
  auto* const event = new_handle<cl_event>();
  tracker.record_fence_event(event);
  tracker.record_retain(event);
  tracker.record_release(event);
  EXPECT_EQ(ids(check_wait_list(tracker, "call", {&event, 1})), Ids{Id::fence_event_outside_acquire});
  tracker.record_release(event);  // An ordinary event may now have its address.
  EXPECT_EQ(ids(check_wait_list(tracker, "call", {&event, 1})), Ids{});
}

}  // namespace
}  // namespace clgl::checks
