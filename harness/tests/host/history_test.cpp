#include "report/history.hpp"

#include "bench/names.hpp"
#include "common/sample_runs.hpp"
#include "report/history_formats.hpp"

namespace clgl::sample::history {

using namespace testing;

Run version_of(std::string version, std::vector<TestResult> tests) {
  Run run = run_of(std::move(tests));
  run.device.driver_version = std::move(version);
  return run;
}

TestResult listed(TestResult test, Verdict verdict = Verdict::known) {
  test.verdict = verdict;
  test.quirk = QuirkNote{"The reason."};
  test.failures[0].known = true;
  return test;
}

std::vector<std::string> courses_of(const std::vector<Run>& runs) {
  const History history = histories_of(runs).at(0);
  std::vector<std::string> courses;
  for (const auto& cause : history.causes) courses.push_back(cause.title + ": " + course_in_words(history, cause));
  return courses;
}

TEST(History, SaysInWhichVersionEachCauseCameAndWent) {
  const std::vector runs{version_of("10.0", {result("A.One"), failure("A.Two", "always")}),
                         version_of("9.1", {failure("A.One", "brief"), failure("A.Two", "always")}),
                         version_of("9.0", {result("A.One"), failure("A.Two", "always")})};
  EXPECT_THAT(courses_of(runs),
              ElementsAre("fail: brief: came in 9.1, went in 10.0", "fail: always: in every version"));
  EXPECT_THAT(history_text(histories_of(runs).at(0), 10),
              AllOf(HasSubstr("      0        1        0  came in 9.1, went in 10.0 (wrong answer): fail: brief\n"),
                    HasSubstr("1 cause was not seen to come or go.")));
}

TEST(History, AFailureThatLosesItsQuirkEntryIsTheSameCause) {
  EXPECT_THAT(courses_of({version_of("580", {listed(failure("A.One"))}), version_of("590", {failure("A.One")})}),
              ElementsAre("The reason.: in every version"));
}

TEST(History, OnlyAPassEndsACause) {
  const auto first = version_of("1.0", {failure("A.One", "it")});
  for (const auto& next : {result("A.One", Outcome::skip), result("A.Other"), failure("A.One", "another")})
    EXPECT_THAT(courses_of({first, version_of("2.0", {next})}),
                Contains("fail: it: in every version that could show it"));
  EXPECT_THAT(courses_of({first, version_of("2.0", {}), version_of("3.0", {result("A.One")})}),
              ElementsAre("fail: it: went in 3.0 or earlier"));
  EXPECT_THAT(
      courses_of({version_of("1.0", {listed(failure("A.One"), Verdict::flaky)}), version_of("2.0", {result("A.One")})}),
      ElementsAre("The reason.: comes and goes by chance"));
}

TEST(History, IsOfOneDeviceOnOneSystem) {
  std::vector runs{version_of("1.0", {}), version_of("1.0", {}), version_of("2.0", {}), version_of("3.0", {})};
  runs[2].os = "windows";
  runs[3].device.id = "other";
  EXPECT_THAT(histories_of(runs), IsEmpty());
  runs[0].device.id = "pocl-pthread-xeon";
  runs[3].device.id = "pocl-cpu-xeon";
  EXPECT_THAT(histories_of(runs), ElementsAre(Field(&History::device, "pocl-cpu-xeon")));
}

TEST(History, HasALineForEachBenchmark) {
  const auto record = [](const std::string& version, double slow_seconds) {
    bench::Record made{.context = {{"device_id", "acme-x1"}, {"cl_driver_version", version}}};
    for (const auto& [name, seconds] : {std::pair("A", 0.001), std::pair("B", slow_seconds)})
      made.results.emplace_back(bench::result_named(name)).timings = {{1, seconds, seconds}};
    return made;
  };
  const std::vector records{record("10.0", 0.004), record("9.0", 0.002)};
  EXPECT_THAT(nonempty_parts(history_text(histories_of(records).at(0), 10), "\n"),
              ElementsAre(HasSubstr("acme-x1"), ContainsRegex("9.0 +10.0"), ContainsRegex("2.00 ms +4.00 ms +2.00 +B"),
                          ContainsRegex("1.00 ms +1.00 ms +1.00 +A")));
}

}  // namespace clgl::sample::history
