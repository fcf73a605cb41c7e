// A test's failures are explained one by one.
#include <gtest/gtest.h>

#include "common/sample_runs.hpp"
#include "quirks/draft.hpp"
#include "quirks/messages.hpp"
#include "quirks/verdicts.hpp"
#include "report/wording.hpp"
#include "results/json.hpp"

namespace clgl::sample::failures {
namespace {

Failure code(const std::string& got, const std::string& expected, const std::string& call = "clCreateContext") {
  return {got == "CL_SUCCESS" ? FailureKind::accepted : FailureKind::wrong_code,
          call + " gave " + got + ", expected " + expected, call, got, expected};
}

const Failure bytes{.kind = FailureKind::wrong_data,
                    .message = "3 of 9 bytes differ; the first is at 0: expected 17, got 42",
                    .got = "42",
                    .expected = "17"};
const Failure crash{FailureKind::crash, "SIGSEGV in clFinish"};

TestResult failing(const std::vector<Failure>& failures) {
  TestResult test = result("Wrap.Fails/glx");
  for (const auto& each : failures) test.add_failure(each);
  return test;
}

QuirkTables listing(const std::vector<std::pair<Expectation, std::vector<std::string>>>& entries) {
  QuirkTable table{.driver = {.vendor = "Acme*"}};
  for (const auto& [outcome, messages] : entries)
    table.quirks.push_back({.tests = {{"Wrap.*"}}, .outcome = outcome, .messages = messages, .reason = "Known."});
  return {table};
}

TestResult judged(const std::vector<Failure>& failures, const QuirkTables& tables) {
  auto run = run_of({failing(failures)});
  judge_again(run, tables);
  return run.tests.front();
}

Verdict verdict(const std::vector<Failure>& failures, const std::vector<std::string>& messages) {
  return judged(failures, listing({{Expectation::fail, messages}})).verdict;
}

TEST(Failures, WhatWasExpectedExcusesNothing) {
  const auto wrong = code("CL_OUT_OF_HOST_MEMORY", "CL_INVALID_GL_OBJECT");
  EXPECT_EQ(verdict({wrong}, {"CL_INVALID_GL_OBJECT"}), Verdict::unexpected);
  EXPECT_EQ(verdict({wrong}, {"expected CL_INVALID_GL_OBJECT"}), Verdict::unexpected);
  EXPECT_EQ(verdict({wrong}, {"cl_out_of_host_memory"}), Verdict::known);
  EXPECT_EQ(verdict({wrong}, {wrong.message}), Verdict::known);
  EXPECT_EQ(verdict({bytes}, {"17"}), Verdict::unexpected);
  EXPECT_EQ(verdict({bytes}, {"got 42"}), Verdict::known);

  const Failure type{.message = "Expected equality of these values: type Which is: 4615 image Which is: 4616",
                     .got = "4615",
                     .expected = "4616"};
  EXPECT_EQ(verdict({type}, {"4615"}), Verdict::known);
  EXPECT_EQ(verdict({type}, {"4616"}), Verdict::unexpected);
}

TEST(Failures, ReleasedWordsStillMatch) {
  const auto unlisted = code("error -9999", "CL_INVALID_OPERATION or CL_INVALID_PROPERTY");
  EXPECT_EQ(verdict({unlisted}, {"expected CL_INVALID_OPERATION or CL_INVALID_PROPERTY"}), Verdict::known);
  EXPECT_EQ(message_for(unlisted), "clCreateContext gave error -9999");

  const Failure reworded{.message = "the type is CL_COMMAND_FILL_BUFFER", .released_message = "type Which is: 4615"};
  EXPECT_EQ(verdict({reworded}, {"Which is: 4615"}), Verdict::known);
  EXPECT_EQ(verdict({reworded}, {"CL_COMMAND_FILL_BUFFER"}), Verdict::known);
  EXPECT_EQ(failures_in_words(failing({reworded})), reworded.message);
}

TEST(Failures, AListedOneHidesNoOther) {
  const std::vector both{code("CL_INVALID_VALUE", "CL_INVALID_PROPERTY"), bytes};
  const auto test = judged(both, listing({{Expectation::fail, {"gave CL_INVALID_VALUE"}}}));
  EXPECT_EQ(test.verdict, Verdict::unexpected);
  EXPECT_EQ(failures_in_words(test), bytes.message + "\n(known) " + both.front().message);
  EXPECT_EQ(verdict(both, {"gave CL_INVALID_VALUE", "bytes differ"}), Verdict::known);
}

TEST(Failures, AListedCrashHidesNoneBeforeIt) {
  EXPECT_EQ(judged({bytes, crash}, listing({{Expectation::crash, {"SIGSEGV"}}})).verdict, Verdict::unexpected);
  EXPECT_EQ(verdict({bytes, crash}, {"differ", "SIGSEGV"}), Verdict::unexpected);
  EXPECT_EQ(
      judged({bytes, crash}, listing({{Expectation::crash, {"SIGSEGV"}}, {Expectation::fail, {"differ"}}})).verdict,
      Verdict::known);
}

TEST(Failures, WhatFollowsFromAnAcceptedCallIsPartOfIt) {
  const auto accepted = code("CL_SUCCESS", "CL_INVALID_VALUE");
  EXPECT_EQ(verdict({accepted, bytes}, {"gave CL_SUCCESS"}), Verdict::known);
  EXPECT_EQ(verdict({bytes, accepted}, {"gave CL_SUCCESS"}), Verdict::unexpected);
  EXPECT_EQ(verdict({accepted, code("CL_INVALID_EVENT", "CL_INVALID_VALUE")}, {"gave CL_SUCCESS"}),
            Verdict::unexpected);
  EXPECT_EQ(verdict({accepted, crash}, {"gave CL_SUCCESS"}), Verdict::unexpected);
  EXPECT_EQ(judged({accepted, crash}, listing({{Expectation::crash, {"SIGSEGV"}}})).verdict, Verdict::known);
}

TEST(Failures, ANewCauseIsKeptAfterManyOfAnother) {
  std::vector<Failure> many(500, bytes);
  many.push_back(code("CL_INVALID_EVENT", "CL_INVALID_VALUE"));
  EXPECT_LT(failing(many).failures.size(), 30U);
  EXPECT_EQ(verdict(many, {"differ"}), Verdict::unexpected);
}

TEST(Failures, EachGetsAnEntry) {
  auto run = run_of({failing({code("CL_INVALID_VALUE", "CL_INVALID_PROPERTY"), bytes, crash})});
  const auto draft = draft_entries({run}, {}, {spec("Wrap.Fails/glx")}, {.reason = "Known."});
  ASSERT_EQ(draft.additions.size(), 1U);
  EXPECT_EQ(draft.additions.front().quirks.size(), 3U);
  judge_again(run, draft.additions);
  EXPECT_EQ(run.tests.front().verdict, Verdict::known);
}

TEST(Failures, AreFoundInTheMessageOfAnOlderFile) {
  const TestResult test =
      Json{{"name", "Wrap.Fails"},
           {"suite", "objects"},
           {"outcome", "fail"},
           {"verdict", "known"},
           {"message", "clFinish gave CL_INVALID_VALUE, expected CL_INVALID_EVENT\n3 of 9 bytes differ"},
           {"details", "at a.cpp:1\nat a.cpp:2\n"}};
  ASSERT_EQ(test.failures.size(), 2U);
  const Failure& first = test.failures.front();
  EXPECT_EQ((std::vector{first.call, first.got, first.expected, first.place}),
            (std::vector<std::string>{"clFinish", "CL_INVALID_VALUE", "CL_INVALID_EVENT", "a.cpp:1"}));
  EXPECT_EQ(
      failures_in_message(Outcome::fail, "clBuildProgram gave CL_BUILD_PROGRAM_FAILURE\nlog", "at a.cpp:1\n").size(),
      1U);
}

}  // namespace
}  // namespace clgl::sample::failures
