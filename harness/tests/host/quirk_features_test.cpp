#include "common/sample_runs.hpp"
#include "quirks/faulty_features.hpp"
#include "quirks/table_writer.hpp"

namespace clgl::sample::quirk_features {

using namespace testing;

Features features_in(const std::string& entries) { return table_of(entries).at(0).quirks.at(0).features; }

std::string entry_with(const std::string& features, const std::string& glob = "A.*", const std::string& more = "") {
  return entry(glob, "fail", "features = " + features + "\n" + more);
}

Features faulty_on(const QuirkTables& tables, Winsys winsys) {
  auto device = run_of({}).device;
  device.winsys[Winsys::egl].gl_renderer = "llvmpipe";
  return faulty_features(tables, device, "linux", {RouteName::gl_sharing, winsys});
}

TEST(Feature, EachHasANameOfItsOwnAndASentence) {
  ASSERT_THAT(every_feature(), Contains(Feature::error_bad_sync));
  for (const Feature feature : every_feature()) {
    EXPECT_EQ(from_name<Feature>(name_of(feature)), feature) << name_of(feature);
    EXPECT_EQ(slug(name_of(feature)), name_of(feature));
    EXPECT_THAT(std::string(description_of(feature)), EndsWith(".")) << name_of(feature);
  }
}

TEST(QuirkFeatures, AreOneNameOrAListInAnyLetterCase) {
  EXPECT_THAT(features_in(entry("A", "fail")), IsEmpty());
  EXPECT_THAT(features_in(entry_with("'Sub-Buffer'")), ElementsAre(Feature::sub_buffer));
  EXPECT_THAT(features_in(entry_with("[' 1D-ARRAY ', 'sub-buffer', '1d-array']")),
              ElementsAre(Feature::sub_buffer, Feature::array_1d));
}

TEST(QuirkFeatures, EachMistakeHasItsFileAndLine) {
  const auto refusal = [](const char* features) { return refusal_of([&] { table_of(entry_with(features)); }); };
  EXPECT_THAT(refusal("[\n'cube-face',\n'sub_buffers']"),
              HasSubstr(R"(acme.toml:9: unknown feature "sub_buffers"; did you mean "sub-buffer"?)"));
  for (const auto* features : {"3", "''", "[]", "[['sub-buffer']]"})
    EXPECT_THAT(refusal(features), HasSubstr(R"(acme.toml:7: "features" must be a list)")) << features;
}

TEST(QuirkFeatures, AreWrittenOnlyIfThereAreAny) {
  Quirk quirk = table_of(entry("A", "fail")).at(0).quirks.at(0);
  EXPECT_THAT(to_toml(quirk), Not(HasSubstr("features")));
  quirk.features = every_feature();
  EXPECT_EQ(features_in(to_toml(quirk)), every_feature());
}

TEST(FaultyFeatures, AreThoseOfTheEntriesForThisDriverAndVersion) {
  const auto entries = entry_with("'sub-buffer'") + entry_with("['cube-face', 'sub-buffer']") +
                       entry_with("'gl-fence'", "A.*", "version = '<5'") +
                       entry_with("'fill-image'", "A.*", "gl_version = '<5'");
  EXPECT_THAT(faulty_on(table_of(entries), Winsys::glx), ElementsAre(Feature::sub_buffer, Feature::cube_face));
  EXPECT_THAT(faulty_on(table_of(entries, "vendor = 'other'"), Winsys::glx), IsEmpty());
}

TEST(FaultyFeatures, AreForTheRouteThatThePatternsStartWith) {
  const auto tables = table_of(entry_with("'sub-buffer'", "Buffer.*") + entry_with("'cube-face'", "EglImageTexture.*") +
                               entry_with("'fill-image'", "*Fill*"));
  const auto faulty_by = [&](RouteName route) {
    return faulty_features(tables, run_of({}).device, "linux", {route, Winsys::egl});
  };
  EXPECT_THAT(faulty_by(RouteName::gl_sharing), UnorderedElementsAre(Feature::sub_buffer, Feature::fill_image));
  EXPECT_THAT(faulty_by(RouteName::egl_image), UnorderedElementsAre(Feature::cube_face, Feature::fill_image));
  EXPECT_THAT(faulty_by(RouteName::external), ElementsAre(Feature::fill_image));
}

TEST(FaultyFeatures, LeaveOutAnEntryOnceEachOfItsTestsThatCanRunIsFixed) {
  auto tables =
      table_of(entry_with("'sub-buffer'") + entry_with("'cube-face'", "B.*") + entry_with("'gl-fence'", "C.*"));
  tables.push_back({.file = "lab/own.toml", .fixed = {{.tests = {{"A.One"}, {"B.One"}}}}});
  const Catalogue tests{
      {.name = "A.One"}, {.name = "A.Two/cgl", .winsys = Winsys::cgl}, {.name = "B.One"}, {.name = "B.Two"}};
  EXPECT_THAT(faulty_on(without_fixed_entries(tables, tests, run_of({}).device, "linux"), Winsys::glx),
              UnorderedElementsAre(Feature::cube_face, Feature::gl_fence));
}

TEST(FaultyFeatures, FollowTheRendererOfTheWindowSystem) {
  const auto tables = table_of(entry_with("'sub-buffer'"), "gl_renderer = 'llvm*'");
  EXPECT_THAT(faulty_on(tables, Winsys::glx), IsEmpty());
  EXPECT_THAT(faulty_on(tables, Winsys::egl), ElementsAre(Feature::sub_buffer));
}

TEST(FaultyFeatures, LeaveOutAnEntryForOtherWindowSystems) {
  const auto tables = table_of(entry_with("'sub-buffer'", "A.*/GLX") + entry_with("'cube-face'", "A.One/2d") +
                               entry_with("'gl-fence'", "A.One/g*"));
  EXPECT_THAT(faulty_on(tables, Winsys::egl), ElementsAre(Feature::cube_face, Feature::gl_fence));
  EXPECT_THAT(faulty_on(tables, Winsys::glx), Contains(Feature::sub_buffer));
}

}  // namespace clgl::sample::quirk_features
