#pragma once

#include "bench/record.hpp"
#include "bench/statistics.hpp"

namespace clgl::bench {

// Stricter than the usual 95%, because a comparison makes hundreds of tests.
inline constexpr double confidence = 0.99;

// `slower` and `faster` mean that the whole interval lies beyond the threshold. `untested` is for too few repetitions.
enum class Change { same, slower, faster, untested };
constexpr std::array<std::string_view, 4> names_of(Change) { return {"same", "slower", "faster", "untested"}; }

// Against the first record.
struct Difference {
  double ratio = 1;  // of the medians
  std::optional<Interval> interval;
  std::optional<double> p;
  Change change = Change::untested;
};

struct Cell {
  State state = State::absent;
  std::string reason;
  double median_seconds = 0;
  std::size_t repetitions = 0;
  std::optional<Difference> difference;
};

struct Row {
  std::string name;
  std::string family;       // with its route's prefix
  std::vector<Cell> cells;  // one for each record

  std::size_t measured() const;
};

// How a later record's benchmarks of one family stand against the first record's.
struct FamilyDifference {
  std::size_t compared = 0;  // measured in both; without any, the ratios mean nothing
  double geometric_mean = 1;
  double lowest = 1;
  double highest = 1;
  std::size_t slower = 0;
  std::size_t faster = 0;
};

struct Family {
  std::string name;
  std::vector<FamilyDifference> differences;  // one for each record after the first
};

struct Comparison {
  std::vector<std::string> titles;
  std::vector<std::string> devices;  // each record's device id, which another program's file lacks
  double threshold = 0;
  std::vector<Row> rows;
  std::vector<Family> families;  // those with a benchmark to compare
  std::size_t in_common = 0;
  std::vector<double> geometric_means;  // of each record's ratios over the rows in common, if there are any

  std::size_t count(Change change) const;
  // Failed in a later record, and not in the first.
  std::size_t newly_failed() const;
  // Measured in the first record, and unsupported or absent in a later one that does not name another device.
  std::size_t lost() const;
  // With too few repetitions for a test, or with an unusable time in the first record.
  std::size_t undecided() const;
};

// A threshold of 0.1 lets times differ by 10%.
Comparison compare(std::span<const Record> records, double threshold);

enum class Layout { table, markdown, csv, json };
constexpr std::array<std::string_view, 4> names_of(Layout) { return {"table", "markdown", "csv", "json"}; }

// How much follows the lines of the families: what fits on a screen, or a line for each benchmark.
enum class Detail { brief, all };

std::string as_table(const Comparison& comparison, Detail detail = Detail::brief);
std::string as_markdown(const Comparison& comparison, Detail detail = Detail::brief);
std::string as_csv(const Comparison& comparison);
std::string as_json(const Comparison& comparison);
std::string formatted(const Comparison& comparison, Layout layout, Detail detail);

}  // namespace clgl::bench
