#include "quirks/messages.hpp"

#include "results/cause.hpp"

namespace clgl {
namespace {

struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// With the comma and the word that lead up to it. GoogleTest puts the expected value last.
Stretch expectation_in(const std::string& words, const std::string& expected) {
  if (expected.empty()) return {};
  for (const std::string lead : {", expected ", "expected "}) {
    const auto at = words.find(lead + expected);
    if (at != std::string::npos) return {at, at + lead.size() + expected.size()};
  }
  const auto at = words.starts_with("expected equality") ? words.rfind(expected) : std::string::npos;
  return at != std::string::npos ? Stretch{at, at + expected.size()} : Stretch{};
}

bool occurs_outside_the_expectation(const std::string& message, const std::string& expected, std::string_view text) {
  const std::string words = lower_case(message);
  const std::string wanted = lower_case(text);
  const auto [begin, end] = expectation_in(words, lower_case(expected));
  for (auto at = words.find(wanted); at != std::string::npos; at = words.find(wanted, at + 1)) {
    if (at < begin || at + wanted.size() > end || begin == end) return true;
  }
  return false;
}

}  // namespace

bool says(const Failure& failure, std::string_view text) {
  const std::string& released = failure.released_words();
  // Where the driver's answer was a bare number, release 1's `quirks add` took the expectation for the message.
  return occurs_outside_the_expectation(failure.message, failure.expected, text) ||
         occurs_outside_the_expectation(released, failure.expected, text) ||
         lower_case(text) == lower_case(steady_part_of(released));
}

std::string message_for(const Failure& failure) {
  std::string steady = steady_part_of(failure.message);
  if (failure.call.empty() || occurs_outside_the_expectation(failure.message, failure.expected, steady)) return steady;
  return failure.call + " gave " + failure.got;
}

}  // namespace clgl
