#include "worker/test_run.hpp"

#include <fmt/ranges.h>

#include <set>

#include "worker/supervisor.hpp"

namespace clgl::worker {
namespace {

std::string full_name(const testing::TestInfo& test) {
  return fmt::format("{}.{}", test.test_suite_name(), test.name());
}

// The first line is the cause, so GoogleTest's own comparisons, which take several, are joined into one.
std::string text_of(const testing::TestPartResult& part) {
  constexpr std::string_view plain_failure = "Failed\n";
  const std::string_view text = part.message();
  if (text.starts_with(plain_failure)) return std::string(trimmed(text.substr(plain_failure.size())));
  auto lines = nonempty_parts(text, "\n");
  for (auto& line : lines) line = std::string(trimmed(line));
  // A test's own words say more than the condition that they follow.
  const auto condition_end = std::find(lines.begin(), lines.end(), "Expected: true");
  if (condition_end != lines.end() && condition_end + 1 != lines.end()) lines.erase(lines.begin(), condition_end + 1);
  return fmt::to_string(fmt::join(lines, " "));
}

TestResult result_of(const testing::TestInfo& test, const TestSpec& spec) {
  constexpr std::size_t most_failures = 5;
  const auto& run = *test.result();
  TestResult result{.name = spec.name, .parts = spec.parts, .outcome = Outcome::pass, .pictures = findings().pictures};
  std::vector<std::string> failures;
  for (int i = 0; i < run.total_part_count() && failures.size() < most_failures; ++i) {
    const auto& part = run.GetTestPartResult(i);
    if (part.skipped()) result.message = text_of(part);
    if (!part.failed()) continue;
    failures.push_back(text_of(part));
    result.details +=
        fmt::format("at {}:{}\n", part.file_name() != nullptr ? part.file_name() : test.file(), part.line_number());
  }
  if (run.Skipped()) {
    result.outcome = Outcome::skip;
  } else if (spec.observes) {
    auto seen = findings().observations;
    seen.insert(seen.end(), failures.begin(), failures.end());
    result.outcome = Outcome::observed;
    result.message = seen.empty() ? "it worked" : fmt::to_string(fmt::join(seen, "; "));
  } else if (run.Failed()) {
    result.outcome = Outcome::fail;
    result.message = fmt::to_string(fmt::join(failures, "\n"));
  }
  return result;
}

class Reporter final : public testing::EmptyTestEventListener {
 public:
  Reporter(const std::vector<DeclaredTest>& tests, Session& session, fs::path picture_folder)
      : session_(session), picture_folder_(std::move(picture_folder)) {
    for (const auto& test : tests) tests_[test.spec.name] = &test;
  }

  void OnTestStart(const testing::TestInfo& test) override {
    findings() = {.picture_stem = picture_folder_ / slug(full_name(test))};
    begin_test(full_name(test));
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const DeclaredTest& declared = *tests_.at(full_name(test));
    const bool ruined = test.result()->Failed() && (declared.may_corrupt || !session_.is_healthy());
    tell(protocol::Ended{result_of(test, declared.spec)});
    if (!ruined) return;
    // The runner starts a new worker for the rest, so that they do not fail for this one's fault.
    tell(protocol::Done{});
    std::_Exit(0);
  }

 private:
  std::map<std::string, const DeclaredTest*> tests_;
  Session& session_;
  fs::path picture_folder_;
};

}  // namespace

void register_tests(const std::vector<DeclaredTest>& tests, const std::function<Session&()>& session) {
  for (const auto& test : tests) {
    const TestParts& parts = test.spec.parts;
    testing::RegisterTest(parts.family.c_str(), parts.name_in_family(test.spec.winsys).c_str(), nullptr, nullptr,
                          test.declaration->file, test.declaration->line, [&test, session] {
                            auto& shared = session();
                            ClTest* instance = test.make();
                            instance->attach(shared, test.spec);
                            return instance;
                          });
  }
}

void run_supervised_tests(const protocol::Job& job, Session& session) {
  const std::set<std::string_view> names(job.tests.begin(), job.tests.end());
  auto tests = declared_tests(native_winsys,
                              [&](std::string_view name) { return job.declarations.contains(std::string(name)); });
  std::erase_if(tests, [&](const DeclaredTest& test) { return !names.contains(test.spec.name); });
  register_tests(tests, [&]() -> Session& { return session; });

  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Reporter(tests, session, job.picture_folder));
  [[maybe_unused]] const int any_failed = RUN_ALL_TESTS();
}

}  // namespace clgl::worker
