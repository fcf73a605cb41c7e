#pragma once

#include "bench/curves.hpp"

// Which curves belong on one pair of axes.
namespace clgl::bench {

struct Line {
  std::size_t record;
  std::string method;
  std::map<std::uint64_t, double> seconds;
};

struct Crossover {
  std::size_t record;
  std::optional<std::uint64_t> sharing_wins_from;
  RouteName route;  // the one that was held against copying
};

struct Chart {
  Series series;  // with no variant, since each line has its own
  std::string axis;
  std::vector<Line> lines;
  std::vector<Crossover> crossovers;
};

// "shared by external". The usual route goes without saying.
std::string by_route(const std::string& words, RouteName route);

// A chart for each subject and window system, with a line for each record and method. Frames come first.
std::vector<Chart> charts_of(std::span<const Record> records);

// The chart cut into panels that can be read: records share one only while it has four lines or fewer.
std::vector<Chart> panels_of(const Chart& chart);

}  // namespace clgl::bench
