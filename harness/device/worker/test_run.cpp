#include "worker/test_run.hpp"

#include <fmt/ranges.h>

#include <map>

#include "base/lists.hpp"
#include "catalogue/counterparts.hpp"
#include "trace/recorder.hpp"
#include "worker/supervisor.hpp"

namespace clgl::worker {
namespace {

std::string full_name(const testing::TestInfo& test) {
  return fmt::format("{}.{}", test.test_suite_name(), test.name());
}

// In EXPECT_EQ the tests put what they got first.
void take_compared_values(Failure& failure, std::span<const std::string> lines) {
  constexpr std::string_view value_follows = "Which is: ";
  if (lines.empty() || lines.front() != "Expected equality of these values:") return;
  std::size_t next = 1;
  for (std::string* value : {&failure.got, &failure.expected}) {
    if (next < lines.size()) *value = lines[next++];  // a literal is not followed by its value
    if (next < lines.size() && lines[next].starts_with(value_follows))
      *value = lines[next++].substr(value_follows.size());
  }
}

void name_compared_values(Failure& failure, const Naming& naming) {
  for (std::string* value : {&failure.got, &failure.expected})
    *value = naming.name_of(std::strtoll(value->c_str(), nullptr, 0));
  failure.released_message = std::exchange(
      failure.message, fmt::format("{} is {}, expected {}", naming.subject, failure.got, failure.expected));
}

// The first line is the cause, so GoogleTest's own comparisons, which take several, are joined into one.
Failure failure_of(const testing::TestPartResult& part) {
  constexpr std::string_view plain_failure = "Failed\n";
  Failure failure = std::exchange(announced_failure(), {}).value_or(Failure{});
  if (part.file_name() != nullptr) failure.place = fmt::format("{}:{}", part.file_name(), part.line_number());
  const std::string_view text = part.message();
  if (text.starts_with(plain_failure)) {
    failure.message = trimmed(text.substr(plain_failure.size()));
    return failure;
  }

  auto lines = nonempty_parts(text, "\n");
  for (auto& line : lines) line = std::string(trimmed(line));
  take_compared_values(failure, lines);
  // A test's own words say more than the condition that they follow.
  const auto condition_end = std::find(lines.begin(), lines.end(), "Expected: true");
  if (condition_end != lines.end() && condition_end + 1 != lines.end()) lines.erase(lines.begin(), condition_end + 1);
  failure.message = fmt::to_string(fmt::join(lines, " "));
  if (const auto naming = std::exchange(announced_naming(), {})) name_compared_values(failure, *naming);
  return failure;
}

// A test that failed has told the runner so already.
TestResult result_of(const testing::TestResult& run, const TestSpec& spec) {
  constexpr std::size_t most_observed_failures = 5;
  TestResult result{.name = spec.name, .parts = spec.parts, .outcome = Outcome::pass, .pictures = findings().pictures};
  auto seen = findings().observations;
  const std::size_t most_seen = seen.size() + most_observed_failures;
  for (int i = 0; i < run.total_part_count(); ++i) {
    const auto& part = run.GetTestPartResult(i);
    if (part.skipped()) result.message = failure_of(part).message;
    if (part.failed() && seen.size() < most_seen) seen.push_back(failure_of(part).message);
  }

  if (run.Skipped()) {
    result.outcome = Outcome::skip;
  } else if (spec.observes) {
    result.outcome = Outcome::observed;
    result.message = seen.empty() ? "it worked" : fmt::to_string(fmt::join(seen, "; "));
  } else if (run.Failed()) {
    result.outcome = Outcome::fail;
  }
  return result;
}

// A test runs as often as it is named. Taking turns lets each meet what the others leave behind.
std::vector<DeclaredTest> in_rounds(const std::vector<DeclaredTest>& declared, const std::vector<std::string>& names) {
  std::map<std::string_view, std::size_t> times;
  for (const auto& name : names) ++times[name];
  std::multimap<std::size_t, const DeclaredTest*> by_round;
  for (const auto& test : declared) {
    for (std::size_t round = 0; round < times[test.spec.name]; ++round) by_round.emplace(round, &test);
  }
  std::vector<DeclaredTest> tests;
  tests.reserve(by_round.size());
  for (const auto& [round, test] : by_round) tests.push_back(*test);
  return tests;
}

class Reporter final : public testing::EmptyTestEventListener {
 public:
  Reporter(const std::vector<DeclaredTest>& tests, Session& session, const protocol::Job& job)
      : session_(session), job_(job) {
    for (const auto& test : tests) tests_[test.spec.name] = &test;
  }

  void OnTestStart(const testing::TestInfo& test) override {
    running_ = tests_.at(full_name(test));
    const auto tell_requirement = [&spec = running_->spec](std::initializer_list<std::string_view> ids) {
      for (const auto id : ids) {
        const auto row = counterpart(spec.route_or_default(), id);
        if (row && contains(spec.covers, *row)) return tell(protocol::Checking{*row});
      }
    };
    const auto tell_any_requirement = [&spec = running_->spec](std::string_view id) {
      tell(protocol::Checking{counterpart(spec.route_or_default(), id).value_or("")});
    };
    findings() = {
        .picture_stem = job_.picture_folder.empty() ? fs::path() : job_.picture_folder / slug(full_name(test)),
        .on_checking = tell_requirement,
        .on_breaking = tell_any_requirement};
    if (running_->spec.parts == generated_test().by(running_->spec.route_or_default())) {
      findings().program = job_.programs.at(programs_run_++);
      findings().on_step = [](const StepReport& step) { tell(step); };
    }
    begin_test(full_name(test));
  }

  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (!part.failed()) return;
    trace::note_failure();
    const Failure failure = failure_of(part);
    if (!running_->spec.observes) tell(protocol::Failed{failure});
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const bool ruined = test.result()->Failed() && (running_->may_corrupt || !session_.is_healthy());
    tell(protocol::Ended{result_of(*test.result(), running_->spec)});
    if (!ruined) return;
    // The runner starts a new worker for the rest, so that they do not fail for this one's fault.
    tell(protocol::Done{});
    std::_Exit(0);
  }

 private:
  std::map<std::string, const DeclaredTest*> tests_;
  const DeclaredTest* running_ = nullptr;
  Session& session_;
  const protocol::Job& job_;
  std::size_t programs_run_ = 0;
};

}  // namespace

void register_tests(const std::vector<DeclaredTest>& tests,
                    const std::function<testing::Test*(const DeclaredTest&)>& make) {
  for (const auto& test : tests) {
    const TestParts& parts = test.spec.parts;
    testing::RegisterTest(parts.family.c_str(), parts.name_in_family(test.spec.winsys).c_str(), nullptr, nullptr,
                          test.declaration->file, test.declaration->line, [&test, make] { return make(test); });
  }
}

testing::Test* instance_of(const DeclaredTest& test, Session& session) {
  ClTest* instance = test.make();
  instance->attach(session, test.spec);
  return instance;
}

void run_supervised_tests(const protocol::Job& job, Session& session) {
  if (!job.call_folder.empty()) trace::record_calls(job.call_folder);
  if (!job.recording_file.empty()) trace::record_exactly(job.recording_file);
  const auto declared = declared_tests(
      native_winsys, [&](std::string_view name) { return job.declarations.contains(std::string(name)); });
  const auto tests = in_rounds(declared, job.tests);
  register_tests(tests, [&](const DeclaredTest& test) { return instance_of(test, session); });

  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Reporter(tests, session, job));
  [[maybe_unused]] const int any_failed = RUN_ALL_TESTS();
}

}  // namespace clgl::worker
