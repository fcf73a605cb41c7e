#include "report/history.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "report/digest.hpp"
#include "results/cause.hpp"

namespace clgl {
namespace {

// Where a run or a benchmark file belongs in time.
struct Provenance {
  std::vector<std::string> device;  // what must be equal within a history
  std::string version;
  std::string date;
};

// PoCL 3.1 calls its CPU device pthread, and later releases call it cpu.
std::string lasting_id(const std::string& id) {
  constexpr std::string_view old_start = "pocl-pthread-";
  return id.starts_with(old_start) ? "pocl-cpu-" + id.substr(old_start.size()) : id;
}

Provenance provenance_of(const Run& run) {
  return {{lasting_id(run.device.id), lasting_id(run.device.base), run.os, run.fault},
          std::string(trimmed(run.device.driver_version)),
          run.started};
}

Provenance provenance_of(const bench::Record& record) {
  return {
      {lasting_id(record.fact("device_id")), lasting_id(record.fact("base")), record.fact("os"), record.fact("fault")},
      std::string(trimmed(record.fact("cl_driver_version"))),
      record.fact("date")};
}

template <class T>
using ByVersion = std::vector<std::pair<std::string, std::vector<const T*>>>;

// For each device with several versions, its results by version, the oldest first. Dates order what numbers cannot.
template <class T>
std::vector<ByVersion<T>> by_device_and_version(std::span<const T> all) {
  std::map<std::vector<std::string>, std::vector<const T*>> devices;
  for (const T& each : all) {
    if (const auto origin = provenance_of(each); !origin.version.empty()) devices[origin.device].push_back(&each);
  }
  std::vector<ByVersion<T>> found;
  for (auto& [device, members] : devices) {
    std::ranges::stable_sort(members, {}, [](const T* each) {
      const auto origin = provenance_of(*each);
      return std::pair(parse_driver_version(origin.version).value_or(DriverVersion{}), origin.date);
    });
    ByVersion<T> versions;
    for (const T* each : members) {
      const std::string version = provenance_of(*each).version;
      auto place = std::ranges::find(versions, version, &ByVersion<T>::value_type::first);
      if (place == versions.end()) place = versions.insert(place, {version, {}});
      place->second.push_back(each);
    }
    if (versions.size() > 1) found.push_back(std::move(versions));
  }
  return found;
}

// Gives a failure the same title in each version, although a quirk entry seldom covers them all.
class CauseTitles {
 public:
  explicit CauseTitles(std::span<const DriverRelease> releases) {
    for (const auto& release : releases) {
      for (const Run* run : release.runs) {
        for (const auto& test : run->tests) learn(test);
      }
    }
  }

  const std::string& of(const TestResult& test, const Failure& failure) const {
    return titles_.at(key_of(test, failure)).text;
  }

 private:
  using Key = std::pair<std::string_view, std::string>;
  struct Title {
    std::string text;
    bool is_a_reason = false;
  };

  // By release 1's words, which are all that its files have.
  static Key key_of(const TestResult& test, const Failure& failure) {
    return {test.name, cause_of(Failure{.kind = failure.kind, .message = failure.released_words()})};
  }

  void learn(const TestResult& test) {
    for (const Failure* failure : telling_failures(test)) {
      Title& title = titles_[key_of(test, *failure)];
      if (test.quirk && (failure->known || !test.is_red())) {
        title = {test.quirk->reason, true};
      } else if (!title.is_a_reason) {
        title.text = cause_in_words(cause_of(*failure));
      }
    }
  }

  std::map<Key, Title> titles_;
};

using TestNameSet = std::set<std::string_view>;

struct CauseSightings {
  Harm harm = Harm::wrong_code;
  bool is_flaky = false;
  std::vector<TestNameSet> failing;  // in each release
  std::set<std::size_t> unlisted_in;
};

std::map<std::string, CauseSightings> sightings_in(std::span<const DriverRelease> releases) {
  const CauseTitles titles(releases);
  std::map<std::string, CauseSightings> causes;
  for (std::size_t i = 0; i < releases.size(); ++i) {
    for (const Run* run : releases[i].runs) {
      for (const auto& test : run->tests) {
        for (const Failure* failure : telling_failures(test)) {
          CauseSightings& cause = causes[titles.of(test, *failure)];
          cause.harm = std::min(cause.harm, harm_of(*failure));
          cause.is_flaky = cause.is_flaky || test.verdict == Verdict::flaky;
          cause.failing.resize(releases.size());
          cause.failing[i].insert(test.name);
          if (test.is_red() && !failure->known) cause.unlisted_in.insert(i);
        }
      }
    }
  }
  return causes;
}

TestNameSet passing_in(const DriverRelease& release) {
  TestNameSet names;
  for (const Run* run : release.runs) {
    for (const auto& test : run->tests) {
      if (test.outcome == Outcome::pass) names.insert(test.name);
    }
  }
  return names;
}

// A release is clear of a cause if it passes a test that last failed for it, or that will be the first to.
std::vector<CauseState> states_of(const CauseSightings& cause, std::span<const TestNameSet> passing) {
  const TestNameSet* witnesses = &*std::ranges::find_if_not(cause.failing, &TestNameSet::empty);
  std::vector<CauseState> states;
  for (std::size_t i = 0; i < passing.size(); ++i) {
    const TestNameSet& failing = cause.failing[i];
    if (!failing.empty()) witnesses = &failing;
    const auto passes = [&](std::string_view name) { return passing[i].contains(name); };
    states.push_back(
        {failing.size(), failing.empty() && std::ranges::any_of(*witnesses, passes), cause.unlisted_in.contains(i)});
  }
  return states;
}

std::vector<CauseEvent> events_in(std::span<const CauseState> states) {
  std::vector<CauseEvent> events;
  std::optional<std::size_t> last_told;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].is_untold()) continue;
    if (last_told && states[*last_told].is_clear != states[i].is_clear)
      events.push_back({states[i].is_clear ? CauseEvent::Kind::went : CauseEvent::Kind::came, i, *last_told + 1 == i});
    last_told = i;
  }
  return events;
}

std::vector<CauseHistory> causes_over(std::span<const DriverRelease> releases) {
  std::vector<TestNameSet> passing;
  for (const auto& release : releases) passing.push_back(passing_in(release));
  std::vector<CauseHistory> causes;
  for (const auto& [title, seen] : sightings_in(releases)) {
    TestNameSet tests;
    for (const auto& failing : seen.failing) tests.insert(failing.begin(), failing.end());
    CauseHistory cause{title, seen.harm, seen.is_flaky, {tests.begin(), tests.end()}, states_of(seen, passing)};
    if (!cause.is_flaky) cause.events = events_in(cause.states);
    causes.push_back(std::move(cause));
  }
  std::ranges::stable_sort(causes, {},
                           [](const CauseHistory& cause) { return std::pair(cause.events.empty(), cause.harm); });
  return causes;
}

std::vector<BenchmarkLine> lines_over(const ByVersion<bench::Record>& versions) {
  std::map<std::string, std::vector<std::vector<double>>> medians;
  for (std::size_t i = 0; i < versions.size(); ++i) {
    for (const bench::Record* record : versions[i].second) {
      for (const auto& result : record->results) {
        if (result.state != bench::State::measured) continue;
        medians.try_emplace(result.name, versions.size()).first->second[i].push_back(result.median_seconds());
      }
    }
  }
  std::vector<BenchmarkLine> lines;
  for (const auto& [name, by_version] : medians) {
    if (std::ranges::count_if(by_version, [](const auto& times) { return !times.empty(); }) < 2) continue;
    BenchmarkLine& line = lines.emplace_back(BenchmarkLine{name});
    for (const auto& times : by_version)
      line.seconds.push_back(times.empty() ? std::nullopt : std::optional(bench::median(times)));
  }
  std::ranges::stable_sort(lines, std::greater{},
                           [](const BenchmarkLine& line) { return std::abs(std::log(line.ratio())); });
  return lines;
}

}  // namespace

std::vector<History> histories_of(std::span<const Run> runs) {
  std::vector<History> histories;
  for (const auto& versions : by_device_and_version(runs)) {
    History& history = histories.emplace_back(History{versions.back().second.back()->device.id});
    for (const auto& [version, members] : versions) history.releases.push_back({version, members});
    history.causes = causes_over(history.releases);
  }
  return histories;
}

std::string course_in_words(const History& history, const CauseHistory& cause) {
  if (cause.is_flaky) return "comes and goes by chance";
  std::vector<std::string> events;
  for (const auto& [kind, release, is_exact] : cause.events) {
    events.push_back(fmt::format("{} in {}{}", kind == CauseEvent::Kind::came ? "came" : "went",
                                 history.releases[release].version, is_exact ? "" : " or earlier"));
  }
  if (!events.empty()) return fmt::to_string(fmt::join(events, ", "));
  return std::ranges::any_of(cause.states, &CauseState::is_untold) ? "in every version that could show it"
                                                                   : "in every version";
}

double BenchmarkLine::ratio() const {
  std::vector<double> times;
  for (const auto& time : seconds) {
    if (time) times.push_back(*time);
  }
  return times.back() / times.front();
}

std::vector<BenchmarkHistory> histories_of(std::span<const bench::Record> records) {
  std::vector<BenchmarkHistory> histories;
  for (const auto& versions : by_device_and_version(records)) {
    BenchmarkHistory history{.device = versions.back().second.back()->fact("device_id"), .lines = lines_over(versions)};
    for (const auto& [version, members] : versions) history.versions.push_back(version);
    if (!history.lines.empty()) histories.push_back(std::move(history));
  }
  return histories;
}

}  // namespace clgl
