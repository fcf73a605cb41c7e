#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/names.hpp"

namespace clgl {

// What the driver did.
enum class Outcome { pass, fail, crash, timeout, skip, observed };
constexpr std::array<std::string_view, 6> names_of(Outcome) {
  return {"pass", "fail", "crash", "timeout", "skip", "observed"};
}

constexpr bool is_failure(Outcome outcome) {
  return outcome == Outcome::fail || outcome == Outcome::crash || outcome == Outcome::timeout;
}

enum class FailureKind {
  accepted,    // a call succeeded that had to fail
  wrong_code,  // it failed, but not in the way that it had to
  refused,     // a call failed that had to succeed
  wrong_data,
  other,
  crash,  // or an exit
  timeout,
};
constexpr std::array<std::string_view, 7> names_of(FailureKind) {
  return {"accepted", "wrong_code", "refused", "wrong_data", "other", "crash", "timeout"};
}

// One thing that went wrong in a test. Each field but the first two may be empty.
struct Failure {
  FailureKind kind = FailureKind::other;
  std::string message;
  std::string call;
  std::string got;
  std::string expected;
  std::string requirement;  // the row that it breaks
  std::string place;        // file:line of the check
  // Release 1's words, where `message` has others. Users' quirk tables match on them, and nothing shows them.
  std::string released_message;
  bool known = false;  // a quirk entry explains it
  int repetition = 0;  // under --repeat, the one in which it happened, from 1

  const std::string& released_words() const { return released_message.empty() ? message : released_message; }
  Outcome outcome() const;
};

// A failure, and those after it that only follow from it: once a call is wrongly accepted, data changes, events appear
// and later calls go wrong. Another check of an error code stands by itself.
using Incident = std::span<const Failure>;
std::vector<Incident> incidents_in(std::span<const Failure> failures);

// The failure of an incident that decides its outcome: the crash or hang that ended it, or else the first.
const Failure& decisive_in(Incident incident);

// For results files that have only a test's message. Their `details` have a line "at FILE:LINE" for each failure.
std::vector<Failure> failures_in_message(Outcome outcome, const std::string& message, std::string_view details);

}  // namespace clgl
