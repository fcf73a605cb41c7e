#include "report/headline.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "report/wording.hpp"

namespace clgl {
namespace {

using RunCount = std::function<std::size_t(const Run&)>;

// What the reference driver does says nothing of the driver beneath it, which is named only to tell two apart.
std::vector<std::string> names_in_a_sentence(std::span<const Run> runs) {
  auto names = short_titles(runs);
  const auto references = std::ranges::count_if(runs, [](const Run& run) { return run.device.is_reference(); });
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!runs[i].device.is_reference()) continue;
    names[i].replace(0, references > 1 ? names[i].find(' ') : std::string::npos, "clgl's reference driver");
  }
  return names;
}

// How often something happened in all runs together, and in which.
struct Occurrence {
  std::size_t count = 0;
  std::string where;  // " on PoCL 3.1 and PoCL 5.0"

  Occurrence(std::span<const Run> runs, const RunCount& count_in) {
    constexpr std::size_t most_named = 2;
    const auto titles = names_in_a_sentence(runs);
    std::vector<std::string> named;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const std::size_t here = count_in(runs[i]);
      count += here;
      if (here > 0) named.push_back(clean_text(on_one_line(titles[i])));
    }
    where = named.size() > most_named ? fmt::format(" on {} and in {} other runs", named[0], named.size() - 1)
                                      : fmt::format(" on {}", fmt::join(named, " and "));
  }

  explicit operator bool() const { return count > 0; }
};

Occurrence tests_with(std::span<const Run> runs, std::initializer_list<Status> statuses) {
  return {runs, [&](const Run& run) {
            const Counts counts(run.tests);
            std::size_t count = 0;
            for (const Status status : statuses) count += counts[status];
            return count;
          }};
}

Harm worst_new_harm(std::span<const Run> runs) {
  Harm worst = Harm::wrong_code;
  for (const auto& run : runs) {
    for (const auto& test : run.tests) {
      if (test.is_red()) worst = std::min(worst, harm_of(test).value_or(worst));
    }
  }
  return worst;
}

bool tested_nothing(const Run& run) {
  return std::ranges::all_of(run.tests, [](const TestResult& test) { return test.outcome == Outcome::skip; });
}

bool left_sharing_untested(const Run& run) {
  return !run.device.winsys.empty() && run.device.working_passages().empty();
}

bool only_the_reference_ran(std::span<const Run> runs) {
  const auto is_real = [](const Run& run) { return !run.device.is_reference(); };
  return std::ranges::any_of(runs, is_real) &&
         std::ranges::all_of(runs, [&](const Run& run) { return !is_real(run) || tested_nothing(run); });
}

Headline nothing_new(std::span<const Run> runs) {
  const std::string start =
      tests_with(runs, {Status::known}) ? "Nothing new: each failure is a known one" : "Nothing new: no test failed";
  if (const Occurrence idle(runs, tested_nothing); idle)
    return {fmt::format("{}, but no test ran{}.", start, idle.where), Status::known};
  if (const Occurrence unshared(runs, left_sharing_untested); unshared)
    return {fmt::format("{}, but sharing with GL could not be tested{}.", start, unshared.where), Status::known};
  return {start + '.', Status::passed};
}

}  // namespace

Headline headline_of(std::span<const Run> runs) {
  const auto failed = tests_with(runs, {Status::unexpected, Status::flaky});
  const auto fixed = tests_with(runs, {Status::fixed});
  const Occurrence incomplete(runs, [](const Run& run) { return !run.complete; });
  std::vector<std::string> news;
  if (failed) {
    news.push_back(fmt::format("{}{} ({}{})", count_of(failed.count, "new failure"), failed.where,
                               failed.count > 1 ? "the worst: " : "", name_of(worst_new_harm(runs))));
  }
  if (fixed) news.push_back(count_of(fixed.count, "known failure now passes", "known failures now pass") + fixed.where);
  if (incomplete)
    news.push_back(fmt::format("{} incomplete{}", news.empty() ? "Testing is" : "testing is", incomplete.where));
  if (!news.empty())
    return {fmt::format("{}.", fmt::join(news, "; ")), failed || incomplete ? Status::unexpected : Status::fixed};
  if (std::ranges::all_of(runs, tested_nothing)) return {"Nothing was tested.", Status::unexpected};
  if (only_the_reference_ran(runs))
    return {"Nothing was tested on a real device: only clgl's reference driver ran a test.", Status::unexpected};
  return nothing_new(runs);
}

Interest interest_in(const Device& device) {
  if (device.is_reference()) return Interest::reference_driver;
  if (device.gpu) return Interest::gpu;
  return device.working_passages().empty() ? Interest::other_device : Interest::sharing_device;
}

}  // namespace clgl
