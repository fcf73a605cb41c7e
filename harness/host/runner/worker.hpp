#pragma once

#include <algorithm>

#include "protocol/protocol.hpp"
#include "runner/event_order.hpp"
#include "runner/process.hpp"

namespace clgl::runner {

inline constexpr std::string_view test_worker = "clgl-worker";
inline constexpr std::string_view bench_worker = "clgl-bench-worker";

using Seconds = std::chrono::duration<double>;

// For starting a driver, or ending it: anything but a test.
inline constexpr Seconds default_patience{60};

// A limit that the user sets for tests applies to those steps too, but leaves a driver the time to load.
inline Seconds patience_for(std::optional<Seconds> timeout) {
  return std::max(timeout.value_or(default_patience), Seconds{10});
}

// How a worker came to its end.
struct Ending {
  Outcome outcome = Outcome::pass;  // if it did its job and exited cleanly, and else a crash or a timeout
  std::string message;
  std::string details;
  bool job_done = false;
  std::string call;              // the OpenCL call in which it ended, if any
  std::string released_message;  // see Failure

  Failure failure() const;
};

// A process that may load a driver, and so may crash, hang or exit at any time.
class Worker {
 public:
  Worker(const protocol::Job& job, const Environment& environment, std::string_view program = test_worker);

  // Nothing once the worker has ended, has been silent for `limit` or has sent nonsense. Then ending() says which.
  std::optional<protocol::Event> next_event(Seconds limit);
  const Ending& ending() const { return ending_; }

  // Lets the test that Began go ahead.
  void proceed();
  std::string take_output() { return process_.take_output(); }

 private:
  std::optional<protocol::Event> read_event(Seconds limit);
  std::optional<protocol::Event> take_line(const std::string& line);
  void distrust(const std::string& what_it_did);
  void note_death(Exit exit);
  void note_hang(Seconds limit);

  Process process_;
  EventOrder order_;
  Ending ending_;
  std::optional<protocol::Dying> last_words_;
  std::optional<std::string> nonsense_;                       // the first that the worker sent
  Clock::time_point heard_until_ = Clock::time_point::max();  // soon after that
};

// All that a short job gave.
struct Reply {
  std::vector<protocol::Event> events;
  Ending ending;

  template <class Event>
  std::vector<Event> all() const {
    std::vector<Event> found;
    for (const auto& event : events) {
      if (const auto* wanted = std::get_if<Event>(&event)) found.push_back(*wanted);
    }
    return found;
  }
};

Reply ask(const protocol::Job& job, const Environment& environment, Seconds limit,
          std::string_view program = test_worker);

}  // namespace clgl::runner
