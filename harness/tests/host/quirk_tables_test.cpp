#include "common/sample_runs.hpp"
#include "quirks/check.hpp"
#include "quirks/folders.hpp"
#include "quirks/verdicts.hpp"
#include "results/files.hpp"

namespace clgl::sample::quirk_tables {

using namespace testing;

TestResult judged(const QuirkTables& tables, TestResult test) {
  Run run = run_of({std::move(test)});
  judge_again(run, tables);
  return run.tests[0];
}

std::string refusal_of_entries(const std::string& entries) {
  return refusal_of([&] { table_of(entries); });
}

Problems mistakes_in(const std::string& entries) {
  return find_mistakes(table_of(entries), {{.name = "A.One/glx"}, {.name = "A.Two/glx"}});
}

TEST(QuirkTable, TheSampleGivesTheSampleRunItsVerdicts) {
  const auto recorded = read_run(formats / "results.json");
  auto run = recorded;
  judge_again(run, load_chosen_tables({.folders = {formats}}));
  for (std::size_t i = 0; i < run.tests.size(); ++i) {
    EXPECT_EQ(run.tests[i].verdict, recorded.tests[i].verdict) << run.tests[i].name;
    EXPECT_EQ(run.tests[i].quirk.value_or(QuirkNote{}).location,
              recorded.tests[i].quirk.value_or(QuirkNote{}).location);
  }
}

TEST(QuirkTable, SavedOnWindowsAndInCapitalsMeansTheSame) {
  const ScratchFolder folder;
  write_file(folder.path() / "ACME.TOML",
             "\xef\xbb\xbf[Driver]\r\nVendor = \"ACME*\"\r\nOS = \"Linux\"\r\n\r\n[[QUIRK]]\r\nTests = [\"a.one\"]\r\n"
             "Outcome = \"Fail\"\r\nMessage = \"cl_out_of_resources\"\r\nReason = \"R\"\r\n");
  EXPECT_EQ(judged(load_chosen_tables({.folders = {folder.path()}}), failure("A.One")).verdict, Verdict::known);
}

TEST(QuirkTable, EachMistakeHasItsFileAndLine) {
  const std::pair<std::string, const char*> cases[] = {
      {"[[quirk]\n", "acme.toml:3: "},
      {entry("A", "fail", "mesage = 'x'"), R"(acme.toml:7: unknown key "mesage"; did you mean "message"?)"},
      {"[[quirks]]\n", R"(acme.toml:3: unknown section or key "quirks"; did you mean "quirk"?)"},
      {"[quirk]\n", "acme.toml:3: write one [driver] section, and [[quirk]]"},
      {"[[quirk]]\ntests = ['A']\noutcome = 'fail'\n", R"(acme.toml:3: the entry is missing "reason")"},
      {"[[quirk]]\nreason = ' '\n", R"(acme.toml:4: "reason" is empty)"},
      {"[[quirk]]\ntests = []\n", R"(acme.toml:4: "tests" must be a list)"},
      {entry("A", "crashes"), R"(acme.toml:5: unknown outcome "crashes"; did you mean "crash"?)"},
      {entry("A", "fail", "version = '>=6, <5'"), "acme.toml:7: bad version range"},
      {entry("A", "fail", "version = 3.10"), R"(acme.toml:7: "version" must be text in quotes)"},
      {entry("A", "fail", "Reason = 'again'"), R"("reason" is given twice)"},
      {"x = " + std::string(10'000, '['), "acme.toml:3: "},
      {std::string(max_table_line_bytes + 1, 'x'), "acme.toml:3: the line is over"}};
  for (const auto& [entries, problem] : cases) EXPECT_THAT(refusal_of_entries(entries), HasSubstr(problem));
  EXPECT_THAT(refusal_of([] { table_of("", ""); }), HasSubstr("acme.toml:1: [driver] needs one of"));
  EXPECT_THAT(refusal_of([] { load_chosen_tables({.folders = {formats / "nowhere"}}); }),
              HasSubstr("cannot read the quirk folder"));
}

TEST(Verdict, AListedFailureMustRecurInTheSameWay) {
  const auto tables = table_of(entry("A.*", "fail", "message = 'CL_OUT_OF'"));
  EXPECT_EQ(judged(tables, failure("A.One")).verdict, Verdict::known);
  EXPECT_EQ(judged(tables, failure("B.One")).verdict, Verdict::unexpected);
  EXPECT_EQ(judged(tables, result("A.One", Outcome::crash, "CL_OUT_OF")).verdict, Verdict::unexpected);
  EXPECT_EQ(judged(tables, result("A.One")).verdict, Verdict::fixed);
  EXPECT_EQ(judged(tables, result("A.One", Outcome::skip)).verdict, Verdict::ok);
  EXPECT_EQ(judged(tables, result("A.One", Outcome::observed)).verdict, Verdict::ok);
  const auto other = judged(tables, failure("A.One", "another cause"));
  EXPECT_EQ(other.verdict, Verdict::unexpected);
  EXPECT_THAT(other.hint, HasSubstr(R"(acme.toml:3 lists this test, but expects outcome "fail" with "CL_OUT_OF")"));
}

TEST(Verdict, AFlakeIsRedUntilItIsListed) {
  auto flake = failure("A.One");
  flake.alone = Outcome::pass;
  EXPECT_EQ(judged({}, flake).verdict, Verdict::flaky);
  EXPECT_TRUE(judged({}, flake).is_red());
  const auto tables = table_of(entry("A.*", "flaky"));
  EXPECT_EQ(judged(tables, flake).verdict, Verdict::flaky);
  EXPECT_FALSE(judged(tables, flake).is_red());
  EXPECT_EQ(judged(tables, result("A.One")).verdict, Verdict::ok);
}

TEST(Verdict, ASkipEntryForbidsItsTests) {
  const auto tables = table_of(entry("A.*", "skip") + entry("B.*", "crash"));
  const DeviceQuirks quirks(tables, run_of({}).device, "linux");
  EXPECT_TRUE(quirks.forbids({.name = "A.One"}));
  EXPECT_FALSE(quirks.forbids({.name = "B.One"}));
  EXPECT_EQ(judged(tables, result("A.One", Outcome::skip)).verdict, Verdict::known);
}

TEST(Verdict, SaysWhenOnlyTheVersionRangeIsInTheWay) {
  for (const std::string key : {"version", "gl_version"}) {
    const auto test = judged(table_of(entry("A.*", "fail", key + " = '<580'")), failure("A.One/glx"));
    EXPECT_EQ(test.verdict, Verdict::unexpected);
    EXPECT_THAT(test.hint, HasSubstr("acme.toml:3 would match but for its " + key + " range \"<580\""));
  }
}

TEST(Verdict, EachDriverKeyMustMatch) {
  for (const auto& key : driver_keys) {
    const auto tables = table_of(entry("*", "fail"), std::string(key.name) + " = 'other*'");
    EXPECT_EQ(judged(tables, failure("A.One/glx")).verdict, Verdict::unexpected) << key.name;
  }
  EXPECT_EQ(judged(table_of(entry("*", "fail"), "base = '*'"), failure("A.One")).verdict, Verdict::unexpected);
}

TEST(Verdict, ATableForOneLoaderAppliesToNoOther) {
  const auto tables = table_of(entry("*", "fail"), "loader = 'wine 8.*'");
  for (const auto& [loader, verdict] :
       {std::pair{"Wine 8.0", Verdict::known}, {"Wine 9.0", Verdict::unexpected}, {"", Verdict::unexpected}}) {
    auto run = run_of({failure("A.One")});
    run.device.loader = loader;
    judge_again(run, tables);
    EXPECT_EQ(run.tests[0].verdict, verdict) << loader;
  }
}

TEST(Verdict, TheRendererIsThatOfTheTestsWindowSystem) {
  auto run = run_of({failure("A.One/glx"), failure("A.One/egl")});
  run.device.winsys[Winsys::egl].gl_renderer = "llvmpipe";
  judge_again(run, table_of(entry("*", "fail"), "gl_renderer = 'llvm*'"));
  EXPECT_EQ(run.tests[0].verdict, Verdict::unexpected);
  EXPECT_EQ(run.tests[1].verdict, Verdict::known);
}

TEST(Verdict, TheOrderOfEntriesNeverMatters) {
  expect_property([] {
    const auto any_entry =
        rc::gen::apply(entry, rc::gen::element<std::string>("A.*", "*.One", "B.*"),
                       rc::gen::element<std::string>("fail", "crash", "timeout", "flaky", "skip"),
                       rc::gen::element<std::string>("", "message = 'boom'", "message = 'other'", "version = '<5'"));
    std::string forwards;
    std::string backwards;
    for (const auto& text : *rc::gen::container<std::vector<std::string>>(4, any_entry)) {
      forwards += text;
      backwards.insert(0, text);
    }
    const auto test = result("A.One", static_cast<Outcome>(*rc::gen::inRange(0, 6)), "boom");
    const auto a = judged(table_of(forwards), test);
    const auto b = judged(table_of(backwards), test);
    RC_ASSERT(name_of(a.verdict) == name_of(b.verdict));
    RC_ASSERT(a.quirk.value_or(QuirkNote{}).reason == b.quirk.value_or(QuirkNote{}).reason);
  });
}

TEST(QuirkCheck, FindsAPatternThatMatchesNoTest) {
  EXPECT_THAT(mistakes_in(entry("a.one/*", "fail")), IsEmpty());
  EXPECT_THAT(mistakes_in(entry("A.One", "fail")),
              ElementsAre(R"(acme.toml:4: "A.One" matches no test; did you mean "A.One/*"?)"));
}

TEST(QuirkCheck, FindsEntriesThatContradictEachOther) {
  EXPECT_THAT(mistakes_in(entry("A.*", "fail") + entry("*.Two/*", "crash")),
              ElementsAre(StartsWith("acme.toml:8: contradicts acme.toml:3: A.Two/glx")));
  EXPECT_THAT(mistakes_in(entry("A.One/*", "fail") + entry("A.Two/*", "crash")), IsEmpty());
  EXPECT_THAT(mistakes_in(entry("A.*", "fail", "version = '<5'") + entry("A.*", "crash", "version = '>=5'")),
              IsEmpty());
  EXPECT_THAT(mistakes_in(entry("A.*", "fail", "message = 'gave'") + entry("A.*", "crash", "message = 'SIG'")),
              IsEmpty());
}

TEST(QuirkCheck, ListsWhatARunNoLongerNeeds) {
  const std::vector runs{run_of({result("A.One"), failure("A.Two"), result("B.One", Outcome::skip)})};
  const auto stale = [&](const std::string& entries) { return find_stale_entries(table_of(entries), runs); };
  EXPECT_THAT(stale(entry("A.One", "fail")),
              ElementsAre(AllOf(StartsWith("acme.toml:3"), HasSubstr("no longer needed"))));
  EXPECT_THAT(stale(entry("A.Two", "crash")), ElementsAre(HasSubstr("1 failed in another way")));
  EXPECT_THAT(stale(entry("A.*", "fail")), ElementsAre(HasSubstr("too wide: 1 of its tests passed, such as A.One")));
  EXPECT_THAT(stale(entry("A.Two", "fail") + entry("B.One", "fail") + entry("A.One", "flaky") +
                    entry("A.One", "fail", "version = '<5'")),
              IsEmpty());
}

}  // namespace clgl::sample::quirk_tables
