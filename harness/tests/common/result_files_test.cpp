#include "results/cause.hpp"
#include "results/files.hpp"
#include "results/json_file.hpp"
#include "sample_runs.hpp"

namespace clgl::sample::result_files {

using namespace testing;

struct ResultFiles : Test {
  fs::path save(const clgl::Run& run, const fs::path& folder) {
    write_run(run, scratch.path() / folder / "results.json");
    return scratch.path() / folder;
  }

  std::string refusal_of_text(std::string_view text) {
    write_file(file, text);
    return refusal_of([&] { read_run(file); });
  }

  ScratchFolder scratch;
  fs::path file = scratch.path() / "results.json";
  std::string sample_text = text_of(formats / "results.json");
};

std::string replaced(std::string text, std::string_view part, std::string_view by) {
  return text.replace(text.find(part), part.size(), by);
}

Run shard(int index, int count, std::vector<TestResult> tests) {
  Run run = run_of(std::move(tests));
  run.selection.shard = {index, count};
  return run;
}

Run suite_part(const std::string& suite, std::vector<TestResult> tests) {
  Run run = run_of(std::move(tests));
  run.selection.suites = {suite};
  return run;
}

TEST_F(ResultFiles, TheSampleIsReadAndWrittenBackByteForByte) {
  write_file(file, sample_text);
  const auto run = read_run(file);
  EXPECT_EQ(run.tests.at(4).pictures.at(0).file, scratch.path() / "images/3d-actual.png");
  EXPECT_EQ(run.tests.at(6).alone, Outcome::pass);
  write_run(run, file);
  EXPECT_EQ(text_of(file), sample_text);
}

TEST_F(ResultFiles, TheContractsFieldsAreEnoughAndOthersAreIgnored) {
  write_file(file,
             "\xef\xbb\xbf"
             R"({"schema": 1, "complete": true, "more": 1, "device": {"id": "a", "name": "A"},
    "tests": [{"name": "A.B", "suite": "s", "outcome": "FAIL", "verdict": "known", "more": []}]})");
  EXPECT_EQ(read_run(file).tests.at(0).outcome, Outcome::fail);
}

TEST_F(ResultFiles, ThePartsOfATestComeFromItsNameOnlyIfTheFileLacksThem) {
  const std::pair<std::string, TestParts> cases[] = {
      {R"("name": "A.B/2d_r8/1.5/glx", "winsys": "glx")", {"A", "B", "2d_r8/1.5"}},
      {R"("name": "A.B/glx", "winsys": "glx")", {"A", "B", ""}},
      {R"("name": "A.B/glx")", {"A", "B", "glx"}},
      {R"("name": "A")", {"A", "", ""}},
      {R"("name": "A.B/c", "family": "X", "behaviour": "Y", "case": "z")", {"X", "Y", "z"}},
  };
  for (const auto& [fields, parts] : cases) {
    write_file(file, R"({"schema": 1, "complete": true, "device": {"id": "a", "name": "A"}, "tests": [{)" + fields +
                         R"(, "suite": "s", "outcome": "pass", "verdict": "ok"}]})");
    EXPECT_EQ(read_run(file).tests.at(0).parts, parts) << fields;
  }
}

TEST_F(ResultFiles, AwkwardTextStaysText) {
  auto run = run_of({failure("A.B", awkward_text)});
  run.device.name = awkward_text;
  write_run(run, file);
  EXPECT_THAT(read_run(file).tests.at(0).message, AllOf(StartsWith("</script><b a=\"'"), EndsWith("end")));
}

TEST_F(ResultFiles, ABadFileGetsOneLineWithItsNameAndTheCause) {
  const std::pair<std::string, const char*> cases[] = {
      {" \n", "empty"},
      {sample_text.substr(0, 1500), "truncated"},
      {"<html>\n", "not JSON"},
      {"\xff\xfe{", "UTF-16"},
      {"[1, 2]", "not a clgl results file"},
      {R"({"context": {}, "benchmarks": []})", "holds benchmarks"},
      {R"({"schema": 1, "tests": 3})", "no array of tests"},
      {R"({"schema": 1e999})", "overflow"},
      {replaced(sample_text, "\"schema\": 1", "\"schema\": 2"), "use a newer clgl"},
      {replaced(sample_text, "\"complete\"", "\"done\""), "'complete' not found"},
      {replaced(sample_text, "\"observed\"", "\"seen\\nit\""), "test 2: unknown name"},
      {replaced(sample_text, "\"filters\"", R"("shard": {"index": 3, "count": 2}, "filters")"), "no shard"},
      {std::string(1'000'000, '['), "deeper than the limit"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(refusal_of_text(text), AllOf(StartsWith(file.string()), HasSubstr(cause), Not(HasSubstr("\n"))));
  }
}

TEST_F(ResultFiles, AFilePastTheSizeLimitIsRefused) {
  write_file(file, "{}");
  fs::resize_file(file, max_json_bytes + 1);
  EXPECT_THAT(refusal_of([&] { read_run(file); }), HasSubstr("the limit is"));
}

TEST_F(ResultFiles, BracketsInAMessageAreNotNesting) {
  write_run(run_of({failure("A.B", "\\\"" + std::string(100, '['))}), file);
  EXPECT_THAT(read_run(file).tests, SizeIs(1));
}

TEST_F(ResultFiles, APictureOutsideTheRunsFolderIsDropped) {
  for (const auto* path : {"../secret.png", "/secret.png", "images/../../secret.png"}) {
    write_file(file, replaced(sample_text, "images/3d-actual.png", path));
    EXPECT_THAT(read_run(file).tests.at(4).pictures, IsEmpty());
  }
}

TEST_F(ResultFiles, AFolderWithoutResultsIsRefused) {
  EXPECT_THAT(refusal_of([&] { read_runs({{scratch.path()}}); }), HasSubstr("holds no results.json"));
}

TEST_F(ResultFiles, CtestsPartsMergeAndTheWorseResultIsKept) {
  save(suite_part("fill", {result("Fill.A"), result("Sharing.Works/glx")}), "acme.fill/acme");
  save(suite_part("sync", {failure("Sharing.Works/glx"), result("Sync.A")}), "acme.sync/acme");
  const auto runs = read_runs({{scratch.path()}});
  ASSERT_THAT(runs, SizeIs(1));
  ASSERT_THAT(runs[0].tests, SizeIs(3));
  EXPECT_EQ(runs[0].tests[1].outcome, Outcome::fail);
}

TEST_F(ResultFiles, ShardsMergeAcrossPathsAndAMissingOneIsReported) {
  std::vector paths{save(shard(1, 3, {result("A.A")}), "a"), save(shard(3, 3, {result("A.C")}), "c")};
  auto runs = read_runs(paths);
  ASSERT_THAT(runs, SizeIs(1));
  EXPECT_FALSE(runs[0].complete);
  EXPECT_THAT(runs[0].notes, ElementsAre("Missing shard 2/3."));

  paths.push_back(save(shard(2, 3, {result("A.B")}), "b"));
  runs = read_runs(paths);
  EXPECT_TRUE(runs.at(0).complete);
  EXPECT_THAT(runs[0].tests, SizeIs(3));
  EXPECT_EQ(runs[0].selection, Selection{});
}

TEST_F(ResultFiles, AnotherLabelSystemOrDriverIsAnotherRun) {
  const auto first = save(shard(1, 2, {result("A.A")}), "first");
  std::vector others(4, shard(2, 2, {result("A.B")}));
  others[0].label = "lab 2";
  others[1].os = "windows";
  others[2].device.driver_version = "581";
  others[3].device.winsys[Winsys::glx].gl_version = "4.6 Acme 581.1";
  for (const auto& other : others) EXPECT_THAT(read_runs({{first, save(other, "other")}}), SizeIs(2));
}

TEST_F(ResultFiles, AnOldFolderNeverFillsAGapInANewOne) {
  save(suite_part("fill", {result("Fill.A")}), "old/fill");
  save(suite_part("buffer", {result("Buffer.A")}), "new/buffer");
  save(suite_part("fill", {result("Fill.A")}), "new/fill");
  EXPECT_THAT(read_runs({{scratch.path() / "old", scratch.path() / "new"}}),
              ElementsAre(Field(&clgl::Run::tests, SizeIs(1)), Field(&clgl::Run::tests, SizeIs(2))));
}

TEST(Cause, IgnoresNumbersButNotNamesWithDigits) {
  EXPECT_EQ(cause_of(failure("A.B", "12 of 77 texels differ; the first is (3, 0)\nmore")),
            "fail: N of N texels differ");
  EXPECT_EQ(cause_of(failure("A.B", "got -1.5e-07 at 0x7ffe10.")), "fail: got N at N.");
  EXPECT_EQ(cause_of(result("A.B", Outcome::crash, "SIGSEGV in clCreateFromGLTexture2D")),
            "crash: SIGSEGV in clCreateFromGLTexture2D");
}

TEST(Cause, TheSteadyPartHasNoNumber) {
  EXPECT_EQ(steady_part_of("12 of 77 texels differ; the first is (3, 0, 1)"), "texels differ");
  EXPECT_EQ(steady_part_of("no answer for 60 s in clFinish"), "in clFinish");
  EXPECT_EQ(steady_part_of("exit(0) in clFinish"), "in clFinish");
  EXPECT_EQ(steady_part_of("clFinish gave CL_SUCCESS, expected CL_INVALID_VALUE"),
            "clFinish gave CL_SUCCESS, expected CL_INVALID_VALUE");
}

}  // namespace clgl::sample::result_files
