#include "quirks/version_range.hpp"

#include "catalogue/json.hpp"
#include "common/sample_runs.hpp"

namespace clgl::sample::version_range {

bool admits(std::string_view range, std::string_view driver_version) {
  return VersionRange::parse(range).contains(parse_driver_version(driver_version));
}

DriverVersion any_version() {
  const auto length = *rc::gen::inRange<std::size_t>(1, 4);
  return {*rc::gen::container<std::vector<std::uint64_t>>(length, rc::gen::element<std::uint64_t>(0, 1, 2, 10))};
}

TEST(VersionRange, ComparesNumbersNotText) {
  EXPECT_TRUE(admits(">=580, <581", "580.178.04"));
  EXPECT_FALSE(admits(">=580, <581", "581"));
  EXPECT_TRUE(admits(">0.9", "0.10"));
  EXPECT_TRUE(admits("== 580.178.4", "580.178.04"));
  EXPECT_TRUE(admits(">=17.4,<=17.4", "17.4.0-devel"));
  EXPECT_FALSE(admits(">=0", "no version here"));
}

TEST(VersionRange, ABareNumberIsAllThatBeginsSo) {
  EXPECT_TRUE(admits("3.1", "3.1.9+debian"));
  EXPECT_TRUE(admits("3.*", "3.10"));
  EXPECT_FALSE(admits("3.1", "3.10"));
}

TEST(VersionRange, RefusesWhatItWouldHaveToGuess) {
  for (const auto* text : {"", ",", ">=", "=>5", ">=5 <6", "5-6", ">=5.x", "~5", "5..1", ">=6, <5", ">5, <=5", "<0"}) {
    EXPECT_THROW(VersionRange::parse(text), std::invalid_argument) << text;
  }
}

TEST(VersionRange, EachVendorsVersionIsInItsOwnSeriesAndTheNextMajorReleaseIsNot) {
  int versions = 0;
  for (const auto& line : nonempty_parts(text_of(fs::path(CLGL_TEST_DATA) / "version-strings.jsonl"), "\n")) {
    const auto row = Json::parse(line);
    const std::string text = row["string"];
    auto version = row["kind"] == "driver" ? parse_driver_version(text) : parse_gl_driver_version(text);
    if (!version) continue;
    const auto series = VersionRange::series_of(version);
    EXPECT_TRUE(series.contains(version) && VersionRange::exactly(version).contains(version)) << text;
    ++version->parts[0];
    EXPECT_FALSE(series.contains(version)) << text;
    ++versions;
  }
  EXPECT_GE(versions, 25);
}

TEST(VersionRange, AgreesWithTheOrderOfVersions) {
  expect_property([] {
    const auto low = any_version();
    const auto high = any_version();
    const auto version = any_version();
    RC_PRE(low < high);
    const auto range = [&](const char* from, const char* to) {
      return VersionRange::parse(from + to_string(low) + ", " + to + to_string(high));
    };
    RC_ASSERT(range(">=", "<").contains(version) == (low <= version && version < high));
    RC_ASSERT(range(">", "<=").contains(version) == (low < version && version <= high));
  });
}

TEST(VersionRange, TwoOverlapIfOneStartsInsideTheOther) {
  expect_property([] {
    const auto a = any_version();
    const auto b = any_version();
    const auto first = VersionRange::parse(to_string(a));
    const auto second = VersionRange::parse(to_string(b));
    RC_ASSERT(first.overlaps(second) == (first.contains(b) || second.contains(a)));
  });
}

TEST(VersionRange, IsCutAndJoinedWithoutLosingAVersion) {
  expect_property([] {
    const auto cut = any_version();
    const auto version = any_version();
    const auto range =
        VersionRange::parse(*rc::gen::element<std::string>("", "==", "<=", ">") + to_string(any_version()));
    const auto other = VersionRange::parse(to_string(cut));
    // By its text, which is what a table keeps.
    const auto holds = [&](const std::optional<VersionRange>& part) {
      return part && (part->text().empty() || VersionRange::parse(part->text()).contains(version));
    };
    RC_ASSERT(holds(range.before(cut)) == (range.contains(version) && version < cut));
    RC_ASSERT(holds(range.from(cut)) == (range.contains(version) && version >= cut));
    const bool is_in_either = range.contains(version) || other.contains(version);
    RC_ASSERT(!(is_in_either && holds(range.gap_to(other))));
    RC_ASSERT(holds(range.joined_with(other)) == (is_in_either || holds(range.gap_to(other))));
  });
}

}  // namespace clgl::sample::version_range
