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
  std::vector<Cell> cells;  // one for each record

  std::size_t measured() const;
};

struct Comparison {
  std::vector<std::string> titles;
  std::vector<std::string> devices;  // each record's device id, which another program's file lacks
  double threshold = 0;
  std::vector<Row> rows;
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

std::string as_table(const Comparison& comparison);
std::string as_markdown(const Comparison& comparison);
std::string as_csv(const Comparison& comparison);
std::string as_json(const Comparison& comparison);
std::string formatted(const Comparison& comparison, Layout layout);

}  // namespace clgl::bench
