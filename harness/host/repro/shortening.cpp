#include "repro/shortening.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "repro/edits.hpp"
#include "repro/tidying.hpp"

namespace clgl::repro {
namespace {

constexpr int most_trials = 60;
constexpr runner::Seconds longest_search{30};

bool has_an_obstacle(const Program& program) {
  return std::ranges::any_of(program.steps, [](const Step& step) { return !step.obstacle.empty(); });
}

// A clFinish counts for less than the call whose place it may take.
std::size_t weight_of(const Program& program) {
  return 2 * program.steps.size() - std::ranges::count(program.steps, "clFinish", &Instruction::function);
}

Program with_edits(Program program, std::span<const Edit> edits) {
  for (const auto& edit : edits) {
    if (std::ranges::any_of(program.steps, [&](const Instruction& step) { return edit.contains(step.number); }))
      program = edited(std::move(program), edit);
  }
  return program;
}

class Search {
 public:
  Search(Program program, Testbed& testbed, std::size_t complaints)
      : best(std::move(program)), testbed_(testbed), complaints_(complaints) {}

  // All at once, or else each half by itself, down to parts of `fewest` edits.
  void try_together(std::span<const Edit> edits, std::size_t fewest) {
    if (edits.empty() || try_edits(edits, false) || edits.size() <= fewest) return;
    try_together(edits.first(edits.size() / 2), fewest);
    try_together(edits.subspan(edits.size() / 2), fewest);
  }

  // Gives whether there is no more to be gained from these edits.
  bool try_edits(std::span<const Edit> edits, bool is_risky) {
    if (trials_ >= most_trials || runner::Clock::now() - start_ > longest_search) return true;
    Program candidate = with_edits(best, edits);
    if (weight_of(candidate) >= weight_of(best)) return true;
    const Listing listing = listing_of(candidate, testbed_.setting);
    if (!tried_.insert(listing.text).second) return false;
    ++trials_;
    testbed_.workbench.build(listing.text);
    const auto still_fails = [&] { return testbed_.fails_as_the_test_did(candidate, listing); };
    // Whichever is more likely to say no is asked first.
    if (is_risky ? !is_right() || !still_fails() : !still_fails() || !is_right()) return false;
    best = std::move(candidate);
    return true;
  }

  Program best;

 private:
  bool is_right() const {
    if (testbed_.control == nullptr) return true;
    const Trial trial = testbed_.run_on(*testbed_.control);
    return trial.passed() && trial.complaints() <= complaints_;
  }

  Testbed& testbed_;
  std::size_t complaints_;
  int trials_ = 0;
  std::set<std::string> tried_;
  runner::Clock::time_point start_ = runner::Clock::now();
};

}  // namespace

bool Testbed::shows_the_failure(const Program& program) {
  const Listing listing = listing_of(program, setting);
  workbench.build(listing.text);
  return fails_as_the_test_did(program, listing);
}

bool Testbed::fails_as_the_test_did(const Program& program, const Listing& listing) const {
  for (int run = 0; run < most_runs; ++run) {
    if (run_on(subject).shows(program, listing)) return true;
  }
  return false;
}

std::optional<Program> first_to_fail(const Program& whole, Testbed& testbed) {
  const Program lean = without_passed_checks(whole);
  std::vector forms{has_an_obstacle(lean) ? with_edits(lean, edits_of(lean).safe) : lean, tidied(whole)};
  require_no_obstacle(forms.front());
  if (may_overlap(whole)) forms.emplace_back(forms.front()).threads_overlap = true;
  forms.push_back(whole);  // even a query may matter to a driver whose memory is corrupt
  for (const auto& form : forms) {
    if (!has_an_obstacle(form) && testbed.shows_the_failure(form)) return form;
  }
  return std::nullopt;
}

Program shortened(Program failing, Testbed& testbed, Effort effort, std::size_t complaints) {
  Search search(std::move(failing), testbed, complaints);
  const auto safe = edits_of(search.best).safe;
  search.try_together(safe, effort == Effort::quick ? safe.size() : 1);
  if (effort == Effort::quick || testbed.control == nullptr) return search.best;

  // The large ones come first, since each makes many others needless.
  auto risky = edits_of(search.best).risky;
  std::map<Edit, std::size_t> weight_left;
  for (const auto& edit : risky) weight_left[edit] = risky.size() > 200 ? 0 : weight_of(edited(search.best, edit));
  std::ranges::stable_sort(risky, {}, [&](const Edit& edit) { return weight_left[edit]; });
  for (const auto& edit : risky) search.try_edits({&edit, 1}, true);
  return search.best;
}

}  // namespace clgl::repro
