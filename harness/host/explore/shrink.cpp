#include "explore/shrink.hpp"

#include <algorithm>

#include "results/cause.hpp"

namespace clgl::explore {
namespace {

constexpr std::chrono::seconds most_time{120};
// Each program that still hangs costs this much. The first run has shown that the call is not merely slow.
constexpr runner::Seconds hang_limit{1};
constexpr int tries_to_recur = 3;

class Shrinker {
 public:
  Shrinker(const Place& place, const Failure& failure, const Features& avoided, runner::Seconds step_limit)
      : place_(place),
        avoided_(avoided),
        cause_(cause_of(failure)),
        step_limit_(failure.kind == FailureKind::timeout ? std::min(hang_limit, step_limit) : step_limit) {}

  std::optional<Trial> alone(const Lines& program, int tries) const {
    for (int i = 0; i < tries && has_time(); ++i) {
      Trial trial = run_until_one_fails(place_, {{.steps = text_of(program)}}, step_limit_).back();
      if (has_the_cause(trial)) return trial;
    }
    return std::nullopt;
  }

  Trial simplest(Trial best, std::vector<Lines> (*simplify)(const Lines&), std::size_t programs_in_a_worker) const {
    auto simpler = simplify(best.ran);
    std::size_t next = 0;  // after a success it stays, so that what failed to help is not tried again at once
    std::size_t untried = simpler.size();
    while (untried > 0 && has_time()) {
      std::vector<ProgramOrder> orders;
      while (orders.size() < std::min(untried, programs_in_a_worker))
        orders.push_back({.steps = text_of(simpler[(next + orders.size()) % simpler.size()])});
      const auto trials = run_until_one_fails(place_, orders, step_limit_, deadline_);
      next = (next + trials.size() - 1) % simpler.size();
      if (has_the_cause(trials.back())) {
        best = trials.back();
        simpler = simplify(best.ran);
        untried = simpler.size();
        if (next >= simpler.size()) next = 0;
      } else {
        untried -= trials.size();
        ++next;
      }
    }
    return best;
  }

 private:
  bool has_time() const { return runner::Clock::now() < deadline_; }
  bool has_the_cause(const Trial& trial) const {
    const auto is_avoided = [this](Feature feature) { return avoided_.contains(feature); };
    return trial.failure && cause_of(*trial.failure) == cause_ && std::ranges::none_of(trial.features, is_avoided);
  }

  const Place& place_;
  const Features& avoided_;
  std::string cause_;
  runner::Seconds step_limit_;
  runner::Clock::time_point deadline_ = runner::Clock::now() + most_time;
};

Lines joined(std::span<const Trial> trials) {
  Lines all;
  for (const auto& trial : trials) {
    if (!all.empty()) all.emplace_back(end_step);
    all.insert(all.end(), trial.ran.begin(), trial.ran.end());
  }
  return all;
}

std::optional<Trial> recurrence(const Shrinker& shrinker, std::span<const Trial> history) {
  for (std::size_t count = 1;; count = std::min(4 * count, history.size())) {
    if (auto trial = shrinker.alone(joined(history.last(count)), count == 1 ? tries_to_recur : 1)) return trial;
    if (count == history.size()) return std::nullopt;
  }
}

}  // namespace

std::optional<Trial> shrink(const Place& place, const std::vector<Trial>& history, Features avoided,
                            runner::Seconds step_limit) {
  // Steps that a user gave may have them already.
  for (const Feature feature : history.back().features) avoided.erase(feature);
  const Shrinker shrinker(place, history.back().failure.value(), avoided, step_limit);
  const auto whole = recurrence(shrinker, history);
  if (!whole) return std::nullopt;
  // A worker is slow to start, so at first one tries many programs. What they leave behind can cause a failure or hide
  // one, so the last tries have a worker each.
  constexpr std::size_t many = 200;
  const Trial quickly_shrunk = shrinker.simplest(*whole, simplifications_of, many);
  const Shrinker careful(place, history.back().failure.value(), avoided, step_limit);
  const auto confirmed = careful.alone(quickly_shrunk.ran, tries_to_recur);
  return confirmed ? careful.simplest(*confirmed, without_one_line, 1)
                   : careful.simplest(*whole, simplifications_of, 1);
}

}  // namespace clgl::explore
