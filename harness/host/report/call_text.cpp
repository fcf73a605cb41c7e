#include "report/call_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clgl {
namespace {

std::string line_for(const Call& call, bool with_thread) {
  return (with_thread ? fmt::format("thread {}: ", call.thread) : "") + to_string(call);
}

bool has_several_threads(const CallList& list) {
  return std::any_of(list.calls.begin(), list.calls.end(), [](const Call& call) { return call.thread != 1; });
}

// A test's clean-up can run before a thrown failure is reported, and other threads go on after one has crashed.
std::size_t count_up_to_the_failure(const TestResult& result) {
  const auto& calls = result.calls.calls;
  const Failure& failure = result.outcome == Outcome::fail ? result.failures.at(0) : result.main_failure();
  const bool is_a_death = failure.outcome() != Outcome::fail;
  const std::size_t end = is_a_death ? calls.size() : result.calls.before_failure;
  for (std::size_t count = end; count > 0; --count) {
    const Call& call = calls[count - 1];
    if (call.function == failure.call && call.result.has_value() != is_a_death) return count;
  }
  return end;
}

}  // namespace

std::vector<std::string> all_calls(const TestResult& result) {
  const CallList& list = result.calls;
  const bool with_threads = has_several_threads(list);
  std::vector<std::string> lines;
  if (list.left_out > 0) lines.push_back(fmt::format("({} earlier calls are left out)", list.left_out));
  for (std::size_t i = 0; i < list.calls.size(); ++i) {
    if (i == list.before_failure) lines.emplace_back("(the test has failed by here)");
    lines.push_back(line_for(list.calls[i], with_threads));
  }
  return lines;
}

std::vector<std::string> last_calls(const TestResult& result, std::size_t count) {
  if (result.calls.calls.empty() || result.failures.empty()) return {};
  const bool with_threads = has_several_threads(result.calls);
  std::vector<std::string> lines;
  for (std::size_t end = count_up_to_the_failure(result); end > 0 && lines.size() < count; --end) {
    const Call& call = result.calls.calls[end - 1];
    if (call.result != "GL_NO_ERROR") lines.insert(lines.begin(), line_for(call, with_threads));
  }
  return lines;
}

}  // namespace clgl
