#pragma once

#include <map>

#include "quirks/verdicts.hpp"

namespace clgl::runner {

// The results of one device so far, each with its verdict.
class Tally {
 public:
  Tally(const DeviceQuirks& quirks, int repeat) : quirks_(quirks), repeat_(repeat) {}

  // With the test's name, suite and requirements, and with a verdict.
  TestResult judged(const TestSpec& test, TestResult result) const;

  // One more run of the test.
  const TestResult& add(const TestSpec& test, TestResult result);
  // The whole result of a test that is not to run, or not again.
  const TestResult& settle(const TestSpec& test, TestResult result);

  const TestResult* find(const TestSpec& test) const;
  int runs_left(const TestSpec& test) const;

  // In the order of `tests`, and then those of the probe and the workers.
  std::vector<TestResult> take_results(const Catalogue& tests);

 private:
  struct Entry {
    TestResult result;
    int runs = 0;
  };

  const DeviceQuirks& quirks_;
  int repeat_;
  std::map<std::string, Entry> entries_;
};

}  // namespace clgl::runner
