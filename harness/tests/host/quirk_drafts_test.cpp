#include "common/sample_runs.hpp"
#include "quirks/check.hpp"
#include "quirks/draft.hpp"
#include "quirks/folders.hpp"
#include "quirks/patterns.hpp"
#include "quirks/table_files.hpp"
#include "quirks/table_reader.hpp"
#include "quirks/table_writer.hpp"
#include "quirks/verdicts.hpp"
#include "results/files.hpp"

namespace clgl::sample::quirk_drafts {

using namespace testing;

const NameIndex& grid() {
  static const auto index = [] {
    NameIndex names;
    for (const auto& name : texture_names()) names.add_each(std::array{spec(name)});
    return names;
  }();
  return index;
}

std::vector<std::string> patterns_for(const NameIds& wanted) {
  static const PatternFinder finder(grid());
  return finder.cover(wanted, [](NameId) { return false; });
}

// The texture grid, failing where the pattern says.
Run grid_run(std::string_view failing) {
  Run run = run_of({});
  for (const auto& name : texture_names())
    run.tests.push_back(matches_glob(failing, name) ? failure(name) : result(name));
  return run;
}

// A folder of tables, used as `clgl quirks add` uses it.
struct Tables {
  QuirkTables load() const { return load_chosen_tables({.folders = {folder.path()}}); }

  Draft add(const std::vector<Run>& runs, const Catalogue& catalogue = {}) const {
    auto draft = draft_entries(runs, load(), catalogue, request);
    TableFiles files({});
    for (const auto& addition : draft.additions) files.append(addition);
    files.save();
    return draft;
  }

  bool make_green(const std::vector<Run>& runs) const {
    return std::all_of(runs.begin(), runs.end(), [&](Run run) {
      judge_again(run, load());
      return std::none_of(run.tests.begin(), run.tests.end(), std::mem_fn(&TestResult::is_red));
    });
  }

  std::string text(const char* name = "acme.toml") const { return text_of(folder.path() / name); }

  ScratchFolder folder;
  DraftRequest request{.reason = "Why.", .folder = folder.path()};
};

TEST(Patterns, ARegularSetGetsOnePattern) {
  for (const auto* pattern : {"Texture.*_snorm/*", "Texture.*/3d_*", "Texture.KernelToGl/cube*/egl", "Texture.*16f/*",
                              "Texture.GlToKernel/2d_rg8/*", "Texture.*/glx", "Texture.*", "Texture.*_rgba8*"}) {
    EXPECT_THAT(patterns_for(grid().matching(pattern)), ElementsAre(pattern));
  }
  EXPECT_THAT(patterns_for({7}), ElementsAre(grid().name(7)));
}

TEST(Patterns, MatchExactlyTheWantedTestsAndNoneIsNeedless) {
  expect_property([] {
    std::set<NameId> wanted;
    for (const auto* block : {"*_snorm/*", "*/3d_*", "*/glx", "*.KernelToGl/*"}) {
      const auto ids = *rc::gen::arbitrary<bool>() ? grid().matching(block) : NameIds{};
      wanted.insert(ids.begin(), ids.end());
    }
    for (const auto id : *rc::gen::container<NameIds>(rc::gen::inRange<NameId>(0, grid().size()))) {
      if (!wanted.insert(id).second) wanted.erase(id);
    }
    const auto patterns = patterns_for({wanted.begin(), wanted.end()});
    std::multiset<NameId> matched;
    for (const auto& pattern : patterns) {
      for (const auto id : grid().matching(pattern)) matched.insert(id);
    }
    RC_ASSERT(std::set(matched.begin(), matched.end()) == wanted);
    for (const auto& pattern : patterns) {
      const auto ids = grid().matching(pattern);
      RC_ASSERT(std::any_of(ids.begin(), ids.end(), [&](NameId id) { return matched.count(id) == 1; }));
    }
  });
}

TEST(Patterns, TheIndexesFindWhatTryingEachNameFinds) {
  expect_property([] {
    std::string glob = grid().name(*rc::gen::inRange<NameId>(0, grid().size()));
    for (int edits = *rc::gen::inRange(0, 4); edits > 0; --edits) {
      glob.replace(*rc::gen::inRange<std::size_t>(0, glob.size()), *rc::gen::inRange(0, 9),
                   *rc::gen::element("*", "?", "X"));
    }
    const PatternIndex patterns(std::vector{Quirk{.tests = {{glob}}}});
    NameIds expected;
    for (NameId id = 0; id < grid().size(); ++id) {
      const bool matches = matches_glob(glob, grid().name(id));
      if (matches) expected.push_back(id);
      RC_ASSERT(patterns.matching(grid().name(id)).empty() != matches);
    }
    RC_ASSERT(grid().matching(glob) == expected);
  });
}

TEST(QuirksAdd, MakesTheDriversTable) {
  const Tables tables;
  tables.add({grid_run("*_snorm/*")});
  EXPECT_EQ(tables.text(), R"([driver]
vendor   = "Acme Inc."
platform = "Acme CL"

[[quirk]]
tests   = ["Texture.*_snorm/*"]
version = ">=580, <581"
outcome = "fail"
message = "clFinish gave CL_OUT_OF_RESOURCES"
reason  = "Why."
)");
}

TEST(QuirksAdd, KeepsWhatAPersonWroteAndItsLineEnds) {
  const Tables tables;
  const std::string edited = "\xef\xbb\xbf# Ours\r\n[Driver]\r\nvendor = 'acme*'  # all of them";
  write_file(tables.folder.path() / "ours.toml", edited);
  const std::vector runs{grid_run("*/3d_*")};
  tables.add(runs);
  EXPECT_THAT(tables.text("ours.toml"), AllOf(StartsWith(edited + "\r\n\r\n[[quirk]]\r\n"), EndsWith("\"Why.\"\r\n")));
  EXPECT_TRUE(tables.make_green(runs));
}

TEST(QuirksAdd, LeavesATableThatItCannotAppendTo) {
  const Tables tables;
  const std::string inline_form =
      "quirk = [{tests = 'A', outcome = 'fail', reason = 'R'}]\n[driver]\nvendor = 'acme*'\n";
  write_file(tables.folder.path() / "acme.toml", inline_form);
  EXPECT_THAT(refusal_of([&] { tables.add({grid_run("*/3d_*")}); }), HasSubstr("left as it is"));
  EXPECT_EQ(tables.text(), inline_form);
}

TEST(QuirksAdd, ClaimsNothingOfTestsThatTheRunLeftOut) {
  const Tables tables;
  const Catalogue catalogue{spec("A.One/glx"), spec("A.One/egl"), spec("A.Two/glx"), spec("A.One/wgl")};
  tables.add({run_of({failure("A.One/glx"), failure("A.One/egl")})}, catalogue);
  EXPECT_THAT(tables.text(), HasSubstr(R"(["A.One/*"])"));
}

TEST(QuirksAdd, TakesOnlyTheFilteredTests) {
  Tables tables;
  tables.request.takes = [](const TestResult& test, Incident) { return matches_glob("*/3d_*", test.name); };
  const auto draft = tables.add({grid_run("*_snorm/*")});
  EXPECT_THAT(tables.text(), HasSubstr(R"(["Texture.*/3d_*_snorm/*"])"));
  EXPECT_EQ(draft.explained, 8U);
  EXPECT_EQ(draft.left_out, 32U);
}

TEST(QuirksAdd, NarrowsAnEntryToWhatTellsTheMachinesApart) {
  std::vector passing(5, grid_run("nothing"));
  passing[0].device.driver_version = "580.200";
  passing[1].os = "windows";
  passing[2].device.name = "Acme X2";
  passing[3].device.winsys[Winsys::glx].gl_version = "4.6 Acme 580.2";
  const std::pair<const char*, const char*> expected[] = {{"acme.toml", R"(version = "==580.178.4")"},
                                                          {"acme-linux.toml", R"(= "linux")"},
                                                          {"acme-x1.toml", R"(= "Acme X1")"},
                                                          {"acme.toml", R"(gl_version = "==580.1")"},
                                                          {"acme.toml", R"(outcome = "flaky")"}};
  for (std::size_t i = 0; i < passing.size(); ++i) {
    const Tables tables;
    const std::vector runs{grid_run("*/3d_*/glx"), passing[i]};
    tables.add(runs);
    EXPECT_THAT(tables.text(expected[i].first), HasSubstr(expected[i].second));
    EXPECT_TRUE(tables.make_green(runs));
  }
}

TEST(QuirksAdd, GivesTheReferenceDriverATableForItsBase) {
  const Tables tables;
  auto run = grid_run("*/3d_*");
  run.device = {.id = "reference", .vendor = "clgl", .platform = "clgl reference", .base = "pocl-pthread-cpu"};
  tables.add({run});
  EXPECT_THAT(tables.text("reference-on-pocl.toml"), HasSubstr(R"(= "pocl*")"));
  EXPECT_TRUE(tables.make_green({run}));
}

TEST(QuirksAdd, AwkwardTextMatchesTheLiveDriverAfterATripThroughJson) {
  Tables tables;
  tables.request.reason = awkward_text;
  auto run = run_of({failure("A.One", awkward_text), result("A.Two")});
  run.device.id = run.device.vendor = run.device.platform = awkward_text;
  const ScratchFolder out;
  write_run(run, out.path() / "results.json");
  const auto draft = tables.add({read_run(out.path() / "results.json")});
  EXPECT_EQ(draft.additions.at(0).file.parent_path(), tables.folder.path());
  EXPECT_TRUE(tables.make_green({run}));
}

TEST(QuirksAdd, AnyRunsAreGreenAfterwardsAndNeedNothingMore) {
  expect_property([] {
    const auto names = texture_names();
    std::vector<clgl::Run> runs(*rc::gen::inRange(1, 4), run_of({}));
    for (auto& run : runs) {
      run.device.name = *rc::gen::element("Acme X1", "Acme X2");
      run.device.driver_version = *rc::gen::element("580.1", "580.2", "590", "unknown");
      const int usual = *rc::gen::inRange(0, 6);
      for (std::size_t i = 0; i < names.size(); i += 7) {
        const auto outcome = static_cast<Outcome>(
            *rc::gen::weightedOneOf<int>({{3, rc::gen::just(usual)}, {1, rc::gen::inRange(0, 6)}}));
        run.tests.push_back(result(names[i], outcome, *rc::gen::element("3 texels differ", "4 texels differ", "boom")));
      }
    }
    const Tables tables;
    tables.add(runs);
    RC_ASSERT(tables.make_green(runs));
    RC_ASSERT(tables.add(runs).additions.empty());
    RC_ASSERT(find_stale_entries(tables.load(), runs) == Problems{});
  });
}

}  // namespace clgl::sample::quirk_drafts
