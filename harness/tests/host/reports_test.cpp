#include <pugixml.hpp>

#include "catalogue/requirements.hpp"
#include "common/sample_runs.hpp"
#include "report/commands.hpp"
#include "report/comparison.hpp"
#include "report/headline.hpp"
#include "report/html.hpp"
#include "report/junit.hpp"
#include "report/quirk_listing.hpp"
#include "report/summary.hpp"
#include "report/wording.hpp"
#include "results/files.hpp"

namespace clgl::sample::reports {

using namespace testing;

Run awkward_run() {
  Run run = run_of({failure("A.One", awkward_text), result("A.Two", Outcome::skip, awkward_text)});
  run.device.name = run.label = run.tests[0].details = run.device.winsys[Winsys::glx].gl_renderer = awkward_text;
  return run;
}

Matcher<std::string> is_clean() {
  return AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xff")), Not(HasSubstr("\xc2\x9b")),
               Not(HasSubstr("\xef\xbf\xbf")), Not(HasSubstr(std::string(1, '\0'))));
}

std::string summary_of(const Run& run) { return summary(run, "out/my run", "bin/clgl"); }

std::string junit_of(const Run& run) {
  const ScratchFolder folder;
  write_junit(run, folder.path() / "junit.xml");
  return text_of(folder.path() / "junit.xml");
}

std::string page_of(const std::vector<Run>& runs) {
  const ScratchFolder folder;
  write_html_report(runs, folder.path() / "report.html");
  return text_of(folder.path() / "report.html");
}

// Each run comes from a path of its own, unless it has one.
struct Compared {
  std::string text;
  bool got_worse;
};

Compared compared(std::vector<Run> runs) {
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs[i].source.empty()) runs[i].source = std::to_string(i);
  }
  const auto comparison = compare_runs(runs);
  return {comparison_text(comparison, 10), comparison.got_worse};
}

TEST(Summary, GivesAFailureItsRequirementAndItsCommands) {
  auto run = run_of({failure("A.One/glx"), result("A.Two", Outcome::skip, "needs CL 2.0")});
  run.tests[0].requirements = {"PROP-01"};
  run.tests[0].hint = "A hint.";
  run.quirks.folders = {"tables"};
  EXPECT_THAT(summary_of(run),
              AllOf(HasSubstr("1  needs CL 2.0"), HasSubstr(find_requirement("PROP-01")->text), HasSubstr("A hint."),
                    HasSubstr("bin/clgl run --device acme-x1 --quirks tables --out clgl-rerun --filter A.One/glx\n"),
                    HasSubstr("bin/clgl quirks add " + shell_word("out/my run") + " --quirks tables --reason "),
                    HasSubstr("0 passed, 1 unexpected, 1 skipped")));
}

TEST(Summary, SaysWhatTheCountsDoNotShow) {
  auto run = run_of({failure("A.One")});
  run.device = {.id = "reference-on-x", .base = "x-1", .winsys = {{Winsys::glx, {.sharing = Sharing::absent}}}};
  run.fault = "swap";
  run.gl_device = "card 2";
  run.complete = false;
  EXPECT_THAT(
      summary_of(run),
      AllOf(HasSubstr("interop was not tested"), HasSubstr("no vendor's result"), HasSubstr("incomplete"),
            HasSubstr("--device reference --reference-on x-1 --fault swap --gl-device " + shell_word("card 2"))));
  EXPECT_THAT(summary_of(run_of({result("A.One")})), Not(AnyOf(HasSubstr("not tested"), HasSubstr("quirks add"))));
}

TEST(Summary, NeverSuggestsWritingIntoTheShippedTables) {
  auto run = run_of({failure("A.One")});
  EXPECT_THAT(summary_of(run), AllOf(HasSubstr(" --extra-quirks quirks --reason "), HasSubstr("to later runs")));
  run.quirks.extra = "lab";
  EXPECT_THAT(summary_of(run), AllOf(HasSubstr(" --extra-quirks lab --reason "), Not(HasSubstr("to later runs"))));
  run.fault = "swap";
  EXPECT_THAT(summary_of(run), Not(HasSubstr("quirks add")));
  run.fault.clear();
  run.quirks.none = true;
  EXPECT_THAT(summary_of(run), Not(HasSubstr("quirks add")));
}

TEST(Summary, LeavesTheNumbersOutOfACause) {
  EXPECT_THAT(summary_of(run_of({failure("A.One", "3 of 64 texels differ")})),
              HasSubstr("fail: texels differ\n  A.One\n    3 of 64 texels differ\n"));
}

TEST(Rerun, OfAFailureThatDidNotRecurAloneHasTheWholeSelection) {
  auto run = run_of({failure("A.One")});
  run.jobs = 3;
  run.selection = {.filters = {"!B.One"}, .suites = {"a"}};
  run.tests[0].alone = Outcome::crash;
  const auto whole = "clgl run --device acme-x1 -j 3 --out clgl-rerun --suite a --filter " + shell_word("!B.One");
  for (const auto& text : {summary_of(run), junit_of(run)})
    EXPECT_THAT(text, AllOf(HasSubstr(whole), Not(HasSubstr("--filter A.One")), Not(HasSubstr("repro"))));
  EXPECT_EQ(rerun_prefix(run, run.tests[0], "clgl"), whole + " --filter " + shell_word("*") + " --filter ");
}

TEST(Summary, StaysShortWithThousandsOfFailures) {
  auto run = run_of({});
  for (int i = 0; i < 5000; ++i)
    run.tests.push_back(failure("A.T" + std::to_string(i), "cause_" + std::to_string(i % 50)));
  EXPECT_LT(nonempty_parts(summary_of(run), "\n").size(), 100U);
  EXPECT_THAT(summary_of(run), HasSubstr("4000 tests more, with 40 other causes"));
}

TEST(Summary, SaysWhichTestsShareACause) {
  auto run = run_of({});
  for (const auto& name : texture_names())
    run.tests.push_back(matches_glob("*/cube*16*/egl", name) ? failure(name) : result(name));
  EXPECT_THAT(summary_of(run), HasSubstr("In Texture.*/cube*_*16*/egl\n"));
}

TestResult failure_of_kind(const std::string& name, FailureKind kind, bool is_known = false) {
  TestResult made = result(name);
  made.add_failure({.kind = kind, .message = "from " + name, .known = is_known});
  made.verdict = is_known ? Verdict::known : Verdict::unexpected;
  if (is_known) made.quirk = QuirkNote{"from " + name};
  return made;
}

TEST(Summary, OrdersCausesByHarmAndNotByCount) {
  for (const bool is_known : {false, true}) {
    auto run = run_of({failure_of_kind("A.Code", FailureKind::wrong_code, is_known),
                       failure_of_kind("A.Refusal", FailureKind::refused, is_known),
                       failure_of_kind("A.Hang", FailureKind::timeout, is_known),
                       failure_of_kind("A.Texels", FailureKind::wrong_data, is_known)});
    run.tests.emplace_back(TestResult(run.tests[0])).name = "A.SameCode";
    EXPECT_THAT(on_one_line(summary_of(run)), ContainsRegex("from A.Texels.*from A.Hang.*from A.Refusal.*from A.Code"));
  }
}

TEST(Summary, ManyKnownCausesOfWrongDataDoNotHideACrash) {
  auto run = run_of({failure_of_kind("A.Crash", FailureKind::crash, true)});
  for (int i = 0; i < 20; ++i)
    run.tests.push_back(failure_of_kind("A.T" + std::to_string(i), FailureKind::wrong_data, true));
  EXPECT_THAT(summary_of(run), HasSubstr("for 17 other reasons\n  crash or hang\n      1  from A.Crash\n"));
}

TEST(Summary, QuotesOnlyTheRuleThatANewFailureBroke) {
  auto run = run_of({failure("A.One")});
  run.tests[0].requirements = {"TEX-17", "TEX-22"};
  EXPECT_THAT(summary_of(run), AllOf(HasSubstr("The test is about TEX-17, TEX-22."), Not(HasSubstr("TEX-17: "))));
  run.tests[0].failures = {{.requirement = "TEX-17", .known = true}, {.requirement = "TEX-24"}};
  EXPECT_THAT(summary_of(run), AllOf(HasSubstr("TEX-24: "), Not(HasSubstr("TEX-17"))));
}

TEST(Harm, DataThatAnAcceptedCallChangedIsNotWrongDataButACrashIsACrash) {
  auto test = failure_of_kind("A.One", FailureKind::accepted);
  test.add_failure({.kind = FailureKind::wrong_data});
  EXPECT_EQ(harm_of(test), Harm::wrong_code);
  test.add_failure({.kind = FailureKind::crash});
  EXPECT_EQ(harm_of(test), Harm::crash);
}

TEST(Headline, SaysWhetherThereIsAnythingToDo) {
  auto run = run_of({result("A.One", Outcome::skip)});
  const auto sentence = [&] { return headline_of({&run, 1}).sentence; };
  EXPECT_EQ(sentence(), "Nothing was tested.");
  run.tests.push_back(result("A.Two"));
  EXPECT_EQ(sentence(), "Nothing new: no test failed.");
  run.tests.push_back(failure_of_kind("A.Known", FailureKind::wrong_data, true));
  EXPECT_EQ(sentence(), "Nothing new: each failure is a known one.");
  run.device.winsys = {{Winsys::glx, {.sharing = Sharing::absent}}};
  EXPECT_THAT(sentence(), EndsWith("but sharing with GL could not be tested on Acme X1 580.178.04."));
  run.complete = false;
  EXPECT_EQ(sentence(), "Testing is incomplete on Acme X1 580.178.04.");
  run.complete = true;
  run.tests.push_back(failure_of_kind("A.New", FailureKind::crash));
  EXPECT_EQ(sentence(), "1 new failure on Acme X1 580.178.04 (crash or hang).");
}

TEST(Headline, TheReferenceDriverNeitherBlamesItsBaseNorMakesUpForIt) {
  std::vector runs{run_of({result("A.One", Outcome::skip)}), run_of({result("A.One")})};
  runs[1].device = {.platform = "clgl reference", .driver_version = "7.1", .base = "pocl-cpu"};
  EXPECT_THAT(headline_of(runs).sentence, StartsWith("Nothing was tested on a real device"));
  runs[1].tests.push_back(failure_of_kind("A.New", FailureKind::crash));
  EXPECT_EQ(headline_of(runs).sentence, "1 new failure on clgl's reference driver (crash or hang).");
  runs[0].device = runs[1].device;
  runs[0].device.driver_version = "3.1";
  EXPECT_EQ(headline_of(runs).sentence, "1 new failure on clgl's reference driver over PoCL 7.1 (crash or hang).");
}

TEST(Summary, ACauseHasNoLetterForItsNumbers) {
  EXPECT_EQ(group_title(failure("A.One", "12 of 77 texels differ; the first is (3, 0)")), "fail: texels differ");
  EXPECT_EQ(group_title(failure("A.One", "No CL_N at (3, 0), but NaN")), "fail: No CL_N at (..., ...), but NaN");
}

TEST(Summary, ADriverCannotCommandTheTerminal) { EXPECT_THAT(summary_of(awkward_run()), is_clean()); }

TEST(Junit, MatchesTheSample) {
  auto sample = text_of(formats / "junit.xml");
  sample.replace(sample.find("'*'"), 3, shell_word("*"));  // Windows has other quotes
  EXPECT_EQ(junit_of(read_run(formats / "results.json")), sample);
}

TEST(Junit, AnIncompleteRunIsAnError) {
  auto run = run_of({result("A.One")});
  run.complete = false;
  EXPECT_THAT(junit_of(run), HasSubstr(R"(<testsuites name="acme-x1" tests="2" failures="0" errors="1")"));
}

TEST(Junit, AwkwardTextStaysText) {
  const auto text = junit_of(awkward_run());
  EXPECT_THAT(text, is_clean());
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(text.c_str()));
  EXPECT_EQ(document.select_node("//failure/@message").attribute().value(), clean_text(awkward_text));
}

TEST(Page, AwkwardTextStaysText) {
  const auto page = page_of({awkward_run()});
  EXPECT_THAT(page, AllOf(is_clean(), Not(HasSubstr("<b a=")), HasSubstr("&lt;/script&gt;&lt;b a=&quot;")));
}

TEST(Page, EmbedsEachPictureOnceAndNothingThatIsNoPng) {
  const ScratchFolder folder;
  write_file(folder.path() / "a.png", "\x89PNG!");
  write_file(folder.path() / "b.png", "secret");
  auto run = run_of({failure("A.One")});
  for (const auto* name : {"a.png", "a.png", "b.png", "gone.png"})
    run.tests[0].pictures.push_back({"actual", folder.path() / name});
  EXPECT_THAT(page_of({run}), HasSubstr(R"("pictures":["data:image/png;base64,iVBORyE="])"));
}

TEST(QuirkListing, ShowsWhatAppliesAndWhatIsForOtherVersions) {
  const auto tables = table_of(entry("A.*", "fail") + entry("B.*", "crash", "version = '<5'"));
  auto device = run_of({}).device;
  EXPECT_THAT(quirk_listing(tables, device, "linux"),
              AllOf(HasSubstr("acme.toml:3: fail\n    A.*\n    It is fail.\n"),
                    HasSubstr("acme.toml:8: not in force; it is for version <5\n"), Not(HasSubstr("B.*"))));
  device.vendor = "Other";
  EXPECT_THAT(quirk_listing(tables, device, "linux"), HasSubstr("No entry"));
}

TEST(RunTitles, SayOnlyWhatTellsRunsApart) {
  std::vector runs(4, run_of({}));
  runs[0].label = "lab";
  runs[1].os = "windows";
  EXPECT_THAT(run_titles(runs),
              ElementsAre("acme-x1, lab", "acme-x1, windows", "acme-x1, linux, run 3", "acme-x1, linux, run 4"));
}

TEST(RunTitles, ShortOnesHaveTheDriverAndItsVersion) {
  std::vector runs(4, run_of({}));
  runs[1].device = {.name = "cpu (R)", .platform = "Portable Computing Language", .driver_version = "3.1+debian"};
  runs[2].device = {.platform = "clgl reference", .driver_version = "7.1", .base = "pocl-cpu"};
  runs[3].device = {.name = "Iris(R) Xe", .platform = "rusticl", .driver_version = "26.1.6-1", .gpu = true};
  EXPECT_THAT(short_titles(runs),
              ElementsAre("Acme X1 580.178.04", "PoCL 3.1", "Reference over PoCL 7.1", "rusticl Iris Xe 26.1.6"));
}

TEST(Compare, OnlyARegressionOrANewSkipIsWorse) {
  using enum Outcome;
  const std::tuple<Outcome, Outcome, const char*, bool> cases[] = {
      {pass, fail, "Regressions", true},  {skip, crash, "Regressions", true},
      {pass, skip, "New skips", true},    {fail, skip, "New skips", true},
      {timeout, pass, "Fixes", false},    {fail, crash, "Still failing, in another way", false},
      {skip, pass, "first time", false},  {observed, observed, "Changed observations", false},
      {pass, pass, "0 regressed", false}, {skip, skip, "0 newly skipped", false}};
  for (const auto& [before, after, heading, is_worse] : cases) {
    const auto comparison =
        compared({run_of({result("A.One", before, "then")}), run_of({result("A.One", after, "now")})});
    EXPECT_THAT(comparison.text, HasSubstr(heading));
    EXPECT_EQ(comparison.got_worse, is_worse) << comparison.text;
  }
}

TEST(Compare, AKnownFailureIsStillARegressionButAListedFlakeIsNot) {
  auto now = run_of({failure("A.One")});
  now.tests[0].quirk = QuirkNote{"Why."};
  now.tests[0].verdict = Verdict::known;
  EXPECT_TRUE(compared({run_of({result("A.One")}), now}).got_worse);
  now.tests[0].verdict = Verdict::flaky;
  EXPECT_FALSE(compared({run_of({result("A.One")}), now}).got_worse);
}

TEST(Compare, ListsExtensionsThatCameAndWent) {
  std::vector runs(2, run_of({result("A.One")}));
  runs[0].device.extensions = {"cl_old", "cl_kept"};
  runs[1].device.extensions = {"cl_kept", "cl_new"};
  EXPECT_THAT(compared(runs).text, HasSubstr("came:\n  cl_new\n\nExtensions that went:\n  cl_old\n"));
}

TEST(Compare, LostTestsAreWorseUnlessAFilterLeftThemOut) {
  std::vector runs{run_of({result("A.One"), result("A.Two")}), run_of({result("A.One")})};
  EXPECT_TRUE(compared(runs).got_worse);
  runs[1].selection.filters = {"A.One"};
  EXPECT_FALSE(compared(runs).got_worse);
  runs[1].complete = false;
  EXPECT_TRUE(compared(runs).got_worse);
}

TEST(Compare, PairsTheDevicesOfTwoFolders) {
  std::vector runs(4, run_of({result("A.One")}));
  runs[0].source = runs[1].source = "old";
  runs[2].source = runs[3].source = "new";
  runs[1].device.id = runs[2].device.id = "other";
  runs[0].tests[0] = runs[3].tests[0] = failure("A.One");
  EXPECT_FALSE(compared(runs).got_worse);
  runs[2].tests[0] = failure("A.One");
  EXPECT_TRUE(compared(runs).got_worse);
}

TEST(Compare, ShowsWhereMoreRunsDiffer) {
  std::vector runs(3, run_of({result("A.One"), result("A.Two")}));
  runs[1].tests[1] = failure("A.Two");
  EXPECT_THAT(compared(runs).text,
              AllOf(HasSubstr("fail on 2 | pass on 1, 3 (1 test)\n    A.Two\n"), Not(HasSubstr("A.One"))));
}

TEST(Compare, RefusesWhenThereIsNothingToCompare) {
  EXPECT_THROW(compared({run_of({result("A.One")})}), UserError);
  EXPECT_THROW(compared({run_of({result("A.One")}), run_of({result("B.One")})}), UserError);
}

}  // namespace clgl::sample::reports
