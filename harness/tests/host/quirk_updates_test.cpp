#include "common/sample_runs.hpp"
#include "quirks/check.hpp"
#include "quirks/draft.hpp"
#include "quirks/folders.hpp"
#include "quirks/update.hpp"
#include "quirks/verdicts.hpp"

namespace clgl::sample::quirk_updates {

using namespace testing;
using Names = std::vector<std::string>;

const std::string head = "[driver]\nvendor = 'Acme*'\n";
const Catalogue catalogue{spec("A.One"), spec("B.Two"), spec("C.Three/glx")};

Run run_on(const std::string& version, const Names& failing, const Names& passing = {}) {
  Run run = run_of({});
  run.device.driver_version = version;
  for (const auto& name : failing) run.tests.push_back(failure(name));
  for (const auto& name : passing) run.tests.push_back(result(name));
  return run;
}

std::string with(std::string text, std::string_view part, std::string_view replacement) {
  return text.replace(text.find(part), part.size(), replacement);
}

std::string in_range(const std::string& range) { return "version = '" + range + "'"; }

// A table of one's own, or with `use_extra()` a shipped one under a lab's folder.
struct Tables {
  explicit Tables(const std::string& text) { write_file(file, text); }

  void use_extra() { choice.extra = folder.path() / "lab"; }
  QuirkTables load() const { return load_chosen_tables(choice, TableUse::writing); }

  Tables& update(PlanChanges plan, std::vector<Run> runs) {
    TableFiles files(load());
    notes = update_tables(files, runs, catalogue, folder_for_new_tables(choice), plan);
    files.save();
    return *this;
  }
  Tables& extend(std::vector<Run> runs) { return update(plan_extension, std::move(runs)); }
  Tables& prune(std::vector<Run> runs) { return update(plan_pruning, std::move(runs)); }

  void add(const Run& run) const {
    TableFiles files(load());
    const DraftRequest request{.reason = "New.", .folder = folder_for_new_tables(choice)};
    for (const auto& addition : draft_entries({run}, load(), catalogue, request).additions) files.append(addition);
    files.save();
  }

  std::string text() const { return text_of(file); }

  // "A.One B.Two: >=1, <2" for each entry that may be edited.
  Names entries() const {
    Names lines;
    for (const auto& table : load()) {
      for (const auto& quirk : table.is_read_only ? std::vector<Quirk>{} : table.quirks) {
        std::string line;
        for (const auto& pattern : quirk.tests) line += (line.empty() ? "" : " ") + pattern.glob;
        lines.push_back(line + ": " + quirk.version.text());
      }
    }
    return lines;
  }

  bool make_green(Run run) const {
    judge_again(run, load());
    return std::ranges::none_of(run.tests, &TestResult::is_red);
  }

  ScratchFolder folder;
  fs::path file = folder.path() / "acme.toml";
  QuirkChoice choice{.folders = {folder.path()}};
  Names notes;
};

const std::string as_saved =
    "\xef\xbb\xbf# Größe\r\n[driver]\r\nvendor = 'Acme*'\r\n\r\n[[Quirk]] # why\r\n  Tests = [ 'A.One', # "
    "é\r\n\t'B.Two' ]\r\n"
    "  outcome = 'fail'\r\n  reason = '''Größe\r\n# is text'''\r\n  VERSION='>=1.0, <1.1' # old";

TEST(TableEdits, ChangeOnlyTheValuesHoweverTheFileWasSaved) {
  EXPECT_EQ(Tables(as_saved).extend({run_on("2.0", {"A.One", "B.Two"})}).text(),
            with(as_saved, "'>=1.0, <1.1'", "\">=1.0, <2.1\""));
  EXPECT_EQ(Tables(as_saved).prune({run_on("1.0", {"B.Two"}, {"A.One"})}).text(), with(as_saved, "'A.One', ", ""));
  EXPECT_EQ(Tables(as_saved).prune({run_on("1.0", {}, {"A.One", "B.Two"})}).text(),
            as_saved.substr(0, as_saved.find("[[Quirk]]")) + "# why\r\n# é\r\n# old\r\n");
  const std::string split_in_two = Tables(as_saved).extend({run_on("2.0", {"A.One"}, {"B.Two"})}).text();
  EXPECT_THAT(split_in_two, StartsWith(as_saved + "\r\n\r\n[[quirk]]\r\n"));
  EXPECT_EQ(std::ranges::count(split_in_two, '\r'), std::ranges::count(split_in_two, '\n'));
}

TEST(TableEdits, TakeAPatternOutOfAnyList) {
  const auto table = [](const std::string& tests) {
    return head + "[[quirk]]\ntests = " + tests + "\noutcome = 'fail'\nreason = 'é'\n" + in_range("1");
  };
  for (const auto& [before, after] :
       std::map<std::string, std::string>{{"[\n  'A.One',\n  'B.Two',\n]", "[\n  'B.Two',\n]"},
                                          {"[\n  'B.Two',\n  'A.One'\n]", "[\n  'B.Two',\n]"},
                                          {"['A.One' # a\n, 'B.Two']", "[ # a\n'B.Two']"},
                                          {"'*o*'", "[\"B.Two\"]"}}) {
    EXPECT_EQ(Tables(table(before)).prune({run_on("1", {"B.Two"}, {"A.One"})}).text(), table(after));
  }
}

TEST(TableEdits, RefuseAnEntryInBraces) {
  Tables tables("quirk = [{tests = 'A.One', outcome = 'fail', reason = 'R'}]\n" + head);
  EXPECT_THAT(refusal_of([&] { tables.prune({run_on("1.0", {}, {"A.One"})}); }),
              HasSubstr("acme.toml:1: an entry in braces"));
}

#ifndef _WIN32
TEST(TableEdits, KeepTheModeAndALink) {
  Tables tables(as_saved);
  const fs::path real = tables.folder.path() / "real";
  const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::rename(tables.file, real);
  fs::create_symlink(real, tables.file);
  fs::permissions(real, mode);
  tables.extend({run_on("2.0", {"A.One"})}).add(run_on("2.0", {"C.Three/glx"}));
  EXPECT_THAT(text_of(real), AllOf(HasSubstr("<2.1"), HasSubstr("C.Three")));
  EXPECT_EQ(fs::status(real).permissions(), mode);
}
#endif

TEST(Extend, TakesNoEntryForAnotherFailureOrNone) {
  const std::string text = head + entry("A.One", "fail", in_range("1.0") + "\nmessage = 'differ'") +
                           entry("B.Two", "fail", in_range("1.0")) + entry("C.*", "fail", in_range("1.0"));
  Tables tables(text);
  EXPECT_EQ(tables.extend({run_on("2.0", {"A.One"}, {"B.Two"})}).text(), text);
  EXPECT_THAT(tables.notes, AllOf(SizeIs(3), Each(HasSubstr("not carried"))));
}

TEST(Extend, CoversNoVersionInWhichTheFaultWasGone) {
  const std::string text = head + entry("A.One", "fail", in_range("1.0"));
  EXPECT_THAT(Tables(text + entry("B.Two", "fail", in_range(">=1.0, <2.1")))
                  .extend({run_on("3.0", {"A.One", "B.Two"})})
                  .entries(),
              ElementsAre("A.One: 1.0", "A.One: >=3.0, <3.1", "B.Two: >=1.0, <3.1"));
  EXPECT_THAT(Tables(text).extend({run_on("3.0", {"A.One"}), run_on("2.0", {}, {"A.One"})}).entries(),
              ElementsAre("A.One: 1.0", "A.One: >=3.0, <3.1"));
  EXPECT_THAT(Tables(text).extend({run_on("3.0.1", {"A.One"}), run_on("3.0.2", {}, {"A.One"})}).entries(),
              ElementsAre("A.One: >=1.0, <=3.0.1"));
}

TEST(Extend, GoesBackToAnOlderDriverToo) {
  EXPECT_THAT(Tables(head + entry("A.One", "fail", in_range("580"))).extend({run_on("570.86", {"A.One"})}).entries(),
              ElementsAre("A.One: >=570, <581"));
}

TEST(Extend, CarriesTheFlakesAndSkipsOfTheLastVersionOnce) {
  const std::string text = head + entry("A.One", "flaky", in_range("1.0")) + entry("B.Two", "flaky", in_range("2.0")) +
                           entry("C.*", "skip", in_range("2.0"));
  const auto run = run_on("3.0", {}, {"A.One", "B.Two"});
  EXPECT_THAT(Tables(text).extend({run}).entries(),
              ElementsAre("A.One: 1.0", "B.Two: >=2.0, <3.1", "C.*: >=2.0, <3.1"));
  Tables tables(text);
  tables.use_extra();
  EXPECT_THAT(tables.extend({run}).extend({run}).entries(), ElementsAre("B.Two: >=3.0, <3.1", "C.*: >=3.0, <3.1"));
  EXPECT_EQ(tables.text(), text);
}

TEST(Extend, FollowsTheGlDriverAndSoDoesPrune) {
  const auto with_gl = [](auto run, const std::string& version) {
    for (auto& [winsys, gl] : run.device.winsys) gl.gl_version = "4.6 (Core Profile) Mesa " + version;
    return run;
  };
  Tables tables(head + entry("C.*", "fail", "gl_version = '22.3'"));
  EXPECT_THAT(tables.extend({with_gl(run_on("1.0", {"C.Three/glx"}), "23.1.4")}).text(),
              EndsWith("gl_version = \">=22.3, <23.2\"\n"));
  EXPECT_THAT(tables.prune({with_gl(run_on("1.0", {}, {"C.Three/glx"}), "23.1.9")}).text(),
              EndsWith("gl_version = \">=22.3, <23.1.9\"\n"));
}

TEST(Prune, KeepsEarlierVersionsAndTestsThatDidNotRun) {
  EXPECT_THAT(Tables(head + entry("A.One", "fail")).prune({run_on("2.0", {}, {"A.One"})}).entries(),
              ElementsAre("A.One: <2.0"));
  EXPECT_THAT(Tables(head + entry("*", "fail", in_range(">=1"))).prune({run_on("2.0", {"B.Two"}, {"A.One"})}).entries(),
              ElementsAre("*: >=1, <2.0", "B.Two C.Three/glx: >=2.0"));
}

TEST(Prune, NeedsAPassThatNoRunContradicts) {
  const std::string text =
      head + entry("A.One", "fail") + entry("B.Two", "flaky") + entry("C.*", "fail", "message = 'differ'");
  Tables tables(text);
  EXPECT_EQ(tables.prune({run_on("2.0", {"C.Three/glx"}, {"A.One", "B.Two"}), run_on("3.0", {"A.One"})}).text(), text);
  EXPECT_THAT(tables.notes, ElementsAre(HasSubstr("both passed and failed")));
}

TEST(ExtraTables, SetAShippedEntryAsideUntilItsFaultReturns) {
  const std::string text = head + entry("A.One", "fail");
  const std::vector runs{run_on("1.0", {"A.One"}), run_on("2.0", {}, {"A.One"}), run_on("3.0", {"A.One"})};
  Tables tables(text);
  tables.use_extra();
  EXPECT_FALSE(tables.make_green(runs[1]));
  tables.prune({runs[1]});
  EXPECT_FALSE(tables.make_green(runs[2]));
  tables.add(runs[2]);
  for (const auto& run : runs) EXPECT_TRUE(tables.make_green(run)) << run.device.driver_version;
  EXPECT_THAT(find_stale_entries(tables.load(), runs), IsEmpty());
  EXPECT_EQ(tables.text(), text);
}

TEST(ExtraTables, MayPutTheirOwnEntryInThePlaceOfAShippedOne) {
  Tables tables(head + entry("A.One", "fail"));
  tables.use_extra();
  const std::string own = head + entry("A.One", "flaky");
  write_file(tables.choice.extra / "own.toml", own);
  EXPECT_THAT(find_mistakes(tables.load(), catalogue), ElementsAre(HasSubstr("contradicts")));
  write_file(tables.choice.extra / "own.toml", own + "[[fixed]]\ntests = ['A.One', 'D.*']\n");
  EXPECT_THAT(find_mistakes(tables.load(), catalogue), ElementsAre(HasSubstr("\"D.*\" matches no test")));
}

}  // namespace clgl::sample::quirk_updates
