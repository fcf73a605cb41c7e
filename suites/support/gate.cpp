#include "support/gate.hpp"

#include <chrono>

#include "fixture/test.hpp"
#include "intercept/calls.hpp"

namespace clgl {
namespace {

std::atomic<unsigned> calls_since_shut{0};
std::atomic<bool> has_enqueued{false};
std::atomic<bool> is_building{false};
std::atomic<unsigned> early_releases{0};
std::atomic<const char*> last_early_release{""};
// A driver's own thread may still be running an earlier test's callback, so only the test's thread is judged.
std::atomic<std::thread::id> gate_owner;

void note_call_at_gate(const char* name) {
  ++calls_since_shut;
  if (std::string_view(name).starts_with("clEnqueue")) has_enqueued = true;
  is_building = name == std::string_view(clBuildProgram.name);
  const bool releases =
      std::string_view(name).starts_with("clRelease") && name != std::string_view(clReleaseEvent.name);
  if (releases && has_enqueued && std::this_thread::get_id() == gate_owner) {
    ++early_releases;
    last_early_release = name;
  }
}

}  // namespace

Gate::Gate(cl_context context) : event_(created(clCreateUserEvent(context, errcode()))) {
  has_enqueued = false;
  early_releases = 0;
  gate_owner = std::this_thread::get_id();
  notes::did("open_later($0)", {event_.get()});
  cl::listen_to_calls(note_call_at_gate);
  opener_ = std::thread([this] { open_when_the_test_waits(); });
}

Gate::~Gate() {
  test_is_done_ = true;
  opener_.join();
  notes::did("await_opening($0)", {event_.get()});
  if (std::uncaught_exceptions() > 0) return;
  EXPECT_TRUE(has_enqueued) << "the test enqueued nothing behind its user event";
  if (early_releases > 0)
    ADD_FAILURE() << "the test released objects before it set its user event, which is undefined: " << early_releases
                  << " calls, the last " << last_early_release.load();
  run_guarded([this] {
    if (opening_status_ != CL_SUCCESS) throw cl::Error(clSetUserEventStatus.name, opening_status_);
  });
}

bool Gate::is_open() const { return notes::in_c(open_, "is_open($0)", {event_.get()}); }

void Gate::open_when_the_test_waits() {
  const notes::Unrecorded unrecorded;
  // Long enough for a command that does not wait to be done first. A right driver passes at any speed.
  constexpr int quiet_ticks_needed = 10;
  constexpr std::chrono::milliseconds tick{10};
  for (int quiet_ticks = 0; quiet_ticks < quiet_ticks_needed && !test_is_done_;) {
    const unsigned calls = calls_since_shut;
    std::this_thread::sleep_for(tick);
    quiet_ticks = has_enqueued && !is_building && calls == calls_since_shut ? quiet_ticks + 1 : 0;
  }
  open_ = true;
  cl::listen_to_calls(nullptr);
  opening_status_ = clSetUserEventStatus(event_, CL_COMPLETE);
}

}  // namespace clgl
