#include "bench/advice.hpp"
#include "bench/charts.hpp"
#include "bench/comparison.hpp"
#include "bench/files.hpp"
#include "bench/names.hpp"
#include "catalogue/json.hpp"
#include "common/sample_runs.hpp"
#include "report/benchmark_section.hpp"

namespace clgl::sample::benchmarks {

using namespace testing;
using namespace bench;
using Numbers = std::vector<double>;

const Numbers before{10.1, 10.4, 9.8, 10.0, 10.7, 9.9, 10.2, 10.3, 12.5};
const Numbers after{10.6, 11.0, 10.9, 10.5, 11.4, 10.8, 10.05, 11.2, 11.1};
const Numbers few{3.3, 7.7, 12.1, 14.5, 18.2, 6.1};
const Numbers many{5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
                   20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34};

bench::Result timed(const std::string& name, const Numbers& samples, double scale = 1) {
  auto made = result_named(name);
  for (const double sample : samples) made.timings.push_back({1, sample * scale, sample * scale});
  return made;
}

Record record_of(std::vector<bench::Result> results, const std::string& id = "acme") {
  return {.source = id + ".json", .context = {{"device_id", id}}, .results = std::move(results)};
}

Difference difference(const bench::Result& a, const bench::Result& b, double threshold) {
  return compare(std::vector{record_of({a}), record_of({b})}, threshold).rows.at(0).cells.at(1).difference.value();
}

// The expected values are SciPy 1.10's, from scipy.stats.mannwhitneyu(a, b).
TEST(BenchStatistics, MannWhitneyAgreesWithSciPy) {
  const std::tuple<Numbers, Numbers, double> cases[] = {
      {{19, 22, 16, 29, 24}, {20, 11, 17, 12}, 0.1111111111111111},
      {{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}, 0.007936507936507936},
      {{1.5, 2.5}, {2, 3}, 0.6666666666666666},
      {before, after, 0.034069195144143936},
      {{1, 2, 2, 3, 3, 3, 4}, {3, 4, 4, 5, 5, 6}, 0.012999854364387305},
      {{5, 5, 5}, {5, 5, 5}, 1},
      {few, many, 0.022952142733926414},
  };
  for (const auto& [a, b, p] : cases) {
    EXPECT_NEAR(mann_whitney_p(a, b), p, 1e-12);
    EXPECT_NEAR(mann_whitney_p(b, a), p, 1e-12);
  }
}

// The least and the greatest factor on `a` at which SciPy's p is above 0.01.
TEST(BenchStatistics, IntervalInvertsSciPysTest) {
  const std::tuple<Numbers, Numbers, double, double> cases[] = {
      {{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}, 1.2, 10},
      {before, after, 0.9663461538461539, 1.1176470588235294},
      {few, many, 0.9090909090909091, 4.262295081967213},
  };
  for (const auto& [a, b, low, high] : cases)
    EXPECT_THAT(ratio_interval(a, b, 0.99), Optional(FieldsAre(DoubleNear(low, 1e-12), DoubleNear(high, 1e-12))));
  EXPECT_FALSE(ratio_interval(Numbers{1, 2, 3, 4}, Numbers{5, 6, 7, 8}, 0.99));
}

TEST(BenchStatistics, AveragesAgreeWithSciPy) {
  EXPECT_DOUBLE_EQ(median(before), 10.2);
  EXPECT_DOUBLE_EQ(median(many), 19.5);
  EXPECT_NEAR(mean(before), 10.433333333333334, 1e-12);
  EXPECT_NEAR(standard_deviation(before), 0.8215838362577491, 1e-12);
  EXPECT_NEAR(geometric_mean(before), 10.407045741416496, 1e-12);
}

struct BenchFiles : Test {
  Record read_rows(const std::string& rows) {
    write_file(file, R"({"context": {"num_cpus": 2, "caches": []}, "benchmarks": [)" + rows + "]}");
    return read_record(file);
  }

  ScratchFolder scratch;
  fs::path file = scratch.path() / "bench.json";
};

TEST_F(BenchFiles, ComeBackAsTheyWereWritten) {
  write_record(record_of({timed("Fast_mean", before, 1e-6),
                          {"Lacking", State::unsupported, "needs \"NaN\""},
                          {"Dead", State::failed, awkward_text}}),
               file);
  const Record read = read_record(file);
  EXPECT_EQ(read.fact("device_id"), "acme");
  ASSERT_EQ(read.results.size(), 3);
  EXPECT_THAT(read.results[0].samples(), Pointwise(DoubleNear(1e-12), timed("", before, 1e-6).samples()));
  EXPECT_THAT(read.results[1], FieldsAre("Lacking", State::unsupported, "needs \"NaN\"", IsEmpty(), _, _, _));
  EXPECT_EQ(read.results[2].state, State::failed);
}

TEST_F(BenchFiles, KeepASeriesThatItsNameDoesNotShow) {
  const Spec spec{{"Upload", "texture", {"levels", 3}, "mapped", Winsys::egl, RouteName::external}, {"bytes", 64}};
  write_record(record_of({result_for(spec, State::failed, "SIGSEGV")}), file);
  const auto read = read_record(file).results.at(0);
  EXPECT_EQ(read.name, "ExternalUpload/texture/levels:3/mapped/egl/bytes:64");
  EXPECT_EQ(read.series, spec.series);
  EXPECT_EQ(read.size, spec.size);
}

TEST_F(BenchFiles, WithoutSeriesGetThemFromTheNames) {
  const Spec specs[] = {{{"Frame", "buffer/cl_to_gl", {}, "shared", Winsys::glx}, {"bytes", 64}},
                        {{"Fill", "", {"pattern", 4}, "native"}, {"bytes", 64}},
                        {{"Sync", "", {}, "fence/gl_thread", Winsys::egl}},
                        {{"BM_copy", "", {}, "8"}, {"", 512}},
                        {{"BM_copy", "", {}, "0"}},
                        {{"Frame"}},
                        {{""}}};
  for (const auto& spec : specs) {
    const auto read = read_rows(json_text({{"name", spec.name()}, {"real_time", 1}, {"clgl", 7}})).results.at(0);
    EXPECT_EQ(read.series, spec.series) << read.name;
    EXPECT_EQ(read.size, spec.size) << read.name;
  }
}

TEST_F(BenchFiles, HaveAnyTimeUnit) {
  const auto read = read_rows(R"({"name": "A", "real_time": 2e6, "time_unit": "ns"}, {"name": "A", "real_time": 2e6},
                                 {"name": "A", "real_time": 2000, "time_unit": "us"},
                                 {"name": "A", "real_time": 2, "time_unit": "ms"},
                                 {"name": "A", "real_time": 0.002, "time_unit": "s"})");
  EXPECT_THAT(read.results.at(0).samples(), AllOf(SizeIs(5), Each(DoubleEq(0.002))));
}

TEST_F(BenchFiles, MayHoldOnlyAggregatesAndWordsThatJsonLacks) {
  const auto read = read_rows(R"(
    {"name": "A_mean", "run_name": "A", "run_type": "aggregate", "aggregate_name": "mean", "real_time": 9},
    {"name": "A_median", "run_name": "A", "run_type": "aggregate", "aggregate_name": "median", "real_time": 7},
    {"name": "A_cv", "run_name": "A", "run_type": "aggregate", "aggregate_name": "cv", "real_time": NaN, "n": -Infinity},
    {"name": "B_BigO", "run_name": "B", "run_type": "aggregate", "aggregate_name": "BigO", "big_o": "N"},
    {"name": "Old_mean", "real_time": 5}, {"name": "Old_stddev", "real_time": 0})");
  ASSERT_THAT(read.results, ElementsAre(Field(&bench::Result::name, "A"), Field(&bench::Result::name, "Old")));
  EXPECT_DOUBLE_EQ(read.results[0].median_seconds(), 7e-9);
  EXPECT_DOUBLE_EQ(read.results[1].median_seconds(), 5e-9);
  EXPECT_EQ(difference(read.results[0], read.results[0], 0).change, Change::untested);
}

TEST_F(BenchFiles, NeverGiveATimeForAnError) {
  const auto read = read_rows(R"({"name": "A", "real_time": 5}, {"name": "A", "error_occurred": true, "real_time": 1},
                                 {"name": "A", "real_time": 5}, {"name": "B", "real_time": 0})");
  EXPECT_EQ(read.count(State::measured), 0);
  EXPECT_THAT(read.results.at(0).timings, IsEmpty());
}

TEST_F(BenchFiles, MayHaveAByteOrderMarkAndCrLf) {
  write_file(file, "\xef\xbb\xbf{\"benchmarks\": [\r\n{\"name\": \"A\", \"real_time\": 5}\r\n]}\r\n");
  EXPECT_EQ(read_record(file).count(State::measured), 1);
}

TEST_F(BenchFiles, ThatAreWrongAreRefusedWithTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "is empty"},
      {R"({"benchmarks": [{"name": "A)", "truncated"},
      {"[1]", "no array of benchmarks"},
      {R"({"schema": 1, "tests": []})", "results of a run"},
      {R"({"benchmarks": [{"name": "A", "real_time": 1}, {"name": "B"}]})", "benchmark 2: key 'real_time' not found"},
      {R"({"benchmarks": [{"name": "A", "real_time": 1, "time_unit": "days"}]})", "unknown time unit \"days\""},
  };
  for (const auto& [text, cause] : cases) {
    write_file(file, text);
    EXPECT_THAT(refusal_of([&] { read_record(file); }), AllOf(StartsWith(file.string()), HasSubstr(cause)));
  }
}

TEST(BenchComparison, TakesOnlyWhatIsBeyondTheThresholdForAChange) {
  const auto a = timed("A", before);
  EXPECT_EQ(difference(a, timed("A", after), 0.1).change, Change::same);
  EXPECT_EQ(difference(a, timed("A", before, 1.3), 0.1).change, Change::slower);
  EXPECT_EQ(difference(a, timed("A", before, 1.3), 0.5).change, Change::same);
  EXPECT_EQ(difference(a, timed("A", before, 0.7), 0.1).change, Change::faster);
  EXPECT_DOUBLE_EQ(difference(a, timed("A", before, 1.3), 0.1).ratio, 1.3);
  EXPECT_EQ(difference(timed("A", Numbers(9, 0.3)), timed("A", Numbers(9, 0.3)), 0).change, Change::same);
}

TEST(BenchComparison, SaysWhenThereAreTooFewRepetitions) {
  const auto comparison =
      compare(std::vector{record_of({timed("A", {1, 2, 3})}), record_of({timed("A", {7, 8, 9})})}, 0.1);
  EXPECT_EQ(comparison.count(Change::slower), 0);
  EXPECT_THAT(as_table(comparison), HasSubstr("1 untested: too few repetitions"));
}

TEST(BenchComparison, AveragesOnlyWhatAllHaveAndListsTheRest) {
  const auto comparison =
      compare(std::vector{record_of({timed("X", {1}), timed("Y", {1}), timed("Z", {1})}, "one"),
                          record_of({timed("Z", {100}), timed("Y", {8}), timed("X", {2}), timed("New", {1})}, "two"),
                          record_of({timed("X", {1}), timed("Y", {0.25}), {"Z", State::failed, "SIGSEGV"}}, "three")},
              0);
  EXPECT_THAT(comparison.geometric_means, Pointwise(DoubleNear(1e-12), Numbers{1, 4, 0.5}));
  EXPECT_EQ(comparison.newly_failed(), 1);
  EXPECT_THAT(as_table(comparison), AllOf(HasSubstr("of the 2 in common"), HasSubstr("1 absent in A: New"),
                                          HasSubstr("1 failed in C (SIGSEGV): Z")));
}

TEST(BenchComparison, KeepsNamesAsTextInEachLayout) {
  const std::string name = "=A<int, \"b\">|c\x1b";
  const auto record = record_of({timed(name, before)});
  const auto comparison = compare(std::vector{record, record}, 0);
  EXPECT_THAT(as_table(comparison), Not(HasSubstr("\x1b")));
  EXPECT_THAT(as_markdown(comparison), HasSubstr(R"(| =A\<int, "b"\>\|c)"));
  EXPECT_THAT(as_csv(comparison), HasSubstr(R"("'=A<int, ""b"">|c)"));
  EXPECT_EQ(Json::parse(as_json(comparison))["benchmarks"][0]["name"], name);
}

TEST(BenchComparison, TellsRecordsOfOneDeviceApart) {
  std::vector records{record_of({}), record_of({}), record_of({}, "other")};
  records[0].context["cl_driver_version"] = "570";
  records[1].context["cl_driver_version"] = "580";
  EXPECT_THAT(titles_of(records), ElementsAre("acme (570)", "acme (580)", "other"));
}

// Each method's milliseconds at 256², 512² and 1024².
Record frames(const std::vector<std::pair<std::string, Numbers>>& methods) {
  Record record = record_of({});
  for (const auto& [method, times] : methods) {
    for (std::size_t i = 0; i < times.size(); ++i) {
      const auto name = "Frame/buffer/cl_to_gl/" + method + "/bytes:" + std::to_string(262144 << (2 * i));
      record.results.push_back(timed(name, {times[i]}, 1e-3));
    }
  }
  return record;
}

TEST(BenchAdvice, HoldsSharingAgainstTheBestCopyAtEachSize) {
  const auto advice_for = [](const Numbers& shared) {
    return advice(frames({{"shared/glx", shared}, {"copy_a/glx", {1, 9, 9}}, {"copy_b/glx", {9, 2, 4}}}));
  };
  EXPECT_THAT(advice_for({0.5, 1, 1}), ElementsAre(HasSubstr("share at each size")));
  EXPECT_THAT(advice_for({0.5, 3, 3}),
              ElementsAre(AllOf(HasSubstr("share from 1024x1024 on"), HasSubstr("3.00 ms shared and 4.00 ms copied"))));
  EXPECT_THAT(advice_for({0.5, 1, 5}), ElementsAre(HasSubstr(": copy")));
}

TEST(BenchAdvice, CallsCloseTimesATie) {
  const auto advice_for = [](const Numbers& shared) {
    return advice(frames({{"shared/glx", shared}, {"copy_a/glx", {1, 2, 4}}}));
  };
  EXPECT_THAT(advice_for({2, 1.95, 2}),
              ElementsAre(AllOf(HasSubstr("share from 1024x1024 on, and copy below"), EndsWith("a tie at 512x512."))));
  EXPECT_THAT(advice_for({1.05, 1, 1}),
              ElementsAre(AllOf(HasSubstr("share from 512x512 on ("), EndsWith("a tie at 256x256."))));
  EXPECT_THAT(advice_for({1.05, 2, 3.9}), ElementsAre(HasSubstr("a tie at each size")));
}

bench::Result by(RouteName route, bench::Result result) {
  result.series.route = route;
  return result;
}

TEST(BenchAdvice, NamesTheBestRouteOfEachWindowSystem) {
  const auto frame = [](RouteName route, const std::string& winsys, const Numbers& samples, double scale) {
    return by(route, timed("Frame/texture/cl_to_gl/shared/" + winsys + "/bytes:262144", samples, scale));
  };
  const Numbers noisy{4, 6, 8, 9, 13, 15, 17, 19, 21};
  const auto lines =
      advice(record_of({frame(RouteName::gl_sharing, "glx", before, 1), frame(RouteName::external, "glx", before, 0.6),
                        frame(RouteName::gl_sharing, "egl", before, 1), frame(RouteName::egl_image, "egl", before, 3),
                        frame(RouteName::external, "egl", noisy, 1), frame(RouteName::external, "gles", before, 1)}));
  EXPECT_THAT(lines, ElementsAre(StartsWith("Best route on glx: external ("),
                                 StartsWith("Best route on egl: a tie between gl_sharing and external ("),
                                 StartsWith("Best route on gles: external, the only one measured")));
}

TEST(BenchAdvice, GivesTheRateOfQueuedFramesAndTheCallersTime) {
  const auto stream = [](const std::string& family, double seconds) {
    auto result =
        result_for({{family, "texture", {}, "semaphores", Winsys::egl, RouteName::external}, {"bytes", 262144}});
    result.timings = {{1, seconds, seconds}};
    return result;
  };
  EXPECT_THAT(
      advice(record_of({stream("Stream", 4e-4), stream("StreamCalls", 3e-5)})),
      ElementsAre(AllOf(HasSubstr("by external (semaphores): 2500 of 256x256 a second"), HasSubstr("30.0 us"))));
}

TEST(BenchAdvice, NamesAHiddenCopyAndASlowNativeFill) {
  const auto lines =
      advice(record_of({timed("Acquire/buffer/egl/bytes:1", {1}), timed("Acquire/buffer/egl/bytes:9", {1.1}),
                        timed("Acquire/texture/egl/bytes:1", {1}), timed("Acquire/texture/egl/bytes:9", {8}),
                        timed("Fill/pattern:1/native/bytes:9", {1}), timed("Fill/pattern:1/kernel/bytes:9", {1}),
                        timed("Fill/pattern:2/native/bytes:9", {5}), timed("Fill/pattern:2/kernel/bytes:9", {1})}));
  EXPECT_THAT(lines,
              ElementsAre(HasSubstr("does not matter to acquiring a buffer"), HasSubstr("slows acquiring a texture"),
                          HasSubstr("a kernel for patterns of 2 bytes")));
}

TEST(BenchCharts, HaveALineForEachDeviceAndMethod) {
  std::vector records{frames({{"no_gl", {1, 1, 1}}}),
                      frames({{"shared/glx", {3, 3, 3}}, {"copy_a/glx", {1, 4, 9}}, {"no_gl", {1, 1, 1}}})};
  const auto charts = charts_of(records);
  ASSERT_EQ(charts.size(), 1);
  EXPECT_THAT(charts[0].lines, ElementsAre(FieldsAre(1, "shared", _), FieldsAre(1, "copy_a", _),
                                           FieldsAre(0, "no_gl", _), FieldsAre(1, "no_gl", _)));
  records[1].context["device_id"] = awkward_text;
  EXPECT_THAT(benchmark_section(records), AllOf(HasSubstr("sharing wins from 512x512"), Not(HasSubstr("</script>"))));
}

}  // namespace clgl::sample::benchmarks
