#pragma once

#include <span>

#include "report/harm.hpp"

namespace clgl {

// A result's outcome and verdict as the one word that a reader wants, from the worst to the least telling.
enum class Status { unexpected, flaky, fixed, known, passed, observed, skipped };
constexpr std::array<std::string_view, 7> names_of(Status) {
  return {"unexpected", "flaky", "fixed", "known", "passed", "observed", "skipped"};
}

// A flake that a table lists counts as known, and a test that a table keeps from running as skipped.
Status shown_status(const TestResult& result);

class Counts {
 public:
  explicit Counts(std::span<const TestResult> tests);

  std::size_t operator[](Status status) const { return counts_[static_cast<std::size_t>(status)]; }
  std::size_t red() const { return (*this)[Status::unexpected] + (*this)[Status::flaky] + (*this)[Status::fixed]; }

 private:
  std::array<std::size_t, names_of(Status{}).size()> counts_{};
};

using Results = std::vector<const TestResult*>;

struct ResultGroup {
  Status status;
  std::string title;
  Results tests;
  std::optional<Harm> harm;  // the worst of its tests', if they failed
};

// A cause without the N that stands for each number: "fail: texels differ", "fail: the width is ...".
std::string cause_in_words(std::string cause);

// What results have in common with others of their status: a skip's reason, a quirk's reason or a failure's cause.
std::string group_title(const TestResult& result);

// What is new comes first: failures by their harm, and then fixes. Known failures follow, by their harm too. Of groups
// that are equal in both, the largest is first.
std::vector<ResultGroup> group_results(const Results& results);
std::vector<ResultGroup> group_results(const Run& run, std::initializer_list<Status> wanted);

// For groups of failures.
std::map<Harm, std::vector<ResultGroup>> by_harm(std::vector<ResultGroup> groups);

}  // namespace clgl
