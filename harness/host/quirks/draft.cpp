#include "quirks/draft.hpp"

#include <algorithm>
#include <tuple>

#include "quirks/folders.hpp"
#include "quirks/messages.hpp"
#include "quirks/patterns.hpp"
#include "quirks/scope.hpp"
#include "quirks/sightings.hpp"
#include "quirks/stated_sharing.hpp"
#include "quirks/verdicts.hpp"

namespace clgl {
namespace {

class Drafter {
 public:
  Drafter(std::span<const Run> runs, const QuirkTables& tables, const Catalogue& catalogue, const DraftRequest& request)
      : runs_(runs), tables_(tables), request_(request), sightings_(runs, catalogue) {}

  Draft draft() {
    Draft draft;
    for (NameId id = 0; id < sightings_.names().size(); ++id) {
      for (const auto& sighting : sightings_.of(id)) {
        if (sighting.result->verdict == Verdict::fixed) {
          ++draft.fixed;
        } else if (sighting.result->is_red()) {
          ++(file_unexplained_failures(id, sighting) ? draft.explained : draft.left_out);
        }
      }
    }
    const PatternFinder finder(sightings_.names());
    for (const auto& [key, group] : groups_) {
      const Scope& scope = scopes_[std::get<0>(key)];
      Quirk quirk{.version = scope.version,
                  .gl_version = scope.gl_version,
                  .outcome = std::get<1>(key),
                  .messages = nonempty_parts(std::get<2>(key), "\n"),
                  .reason = request_.reason,
                  .link = request_.link};
      const auto may_match = [&](NameId id) { return is_harmless(quirk, scope, id); };
      for (auto& glob : finder.cover(group.tests, may_match)) quirk.tests.push_back({std::move(glob)});
      table_for(scope.driver, *group.device, draft.additions).quirks.push_back(std::move(quirk));
    }
    if (request_.states_sharing) state_sharing(draft.additions);
    return draft;
  }

 private:
  // The failures for one entry.
  struct Group {
    const Device* device = nullptr;
    NameIds tests;
  };

  void state_sharing(QuirkTables& additions) const {
    QuirkTables known = tables_;
    for (const auto& run : runs_) {
      for (const auto& stated : draft_statements(run, runs_, known)) {
        table_for(stated.driver, run.device, additions).sharing.push_back(stated.sharing.front());
        known.push_back(stated);
      }
    }
  }

  // Says whether the request took all of them.
  bool file_unexplained_failures(NameId id, const Sighting& sighting) {
    bool took_all = true;
    for (const Incident incident : incidents_in(sighting.result->failures)) {
      if (incident.front().known) continue;
      if (request_.takes(*sighting.result, incident)) {
        file_failure(id, sighting, decisive_in(incident));
      } else {
        took_all = false;
      }
    }
    return took_all;
  }

  void file_failure(NameId id, const Sighting& failure, const Failure& decisive) {
    auto& around = scopes_around_[{failure.run, failure.result->winsys}];
    if (around.empty()) around = scopes_around(failure.setting(), tables_);
    const auto always_fails_in = [&](const Scope& scope) {
      return std::ranges::none_of(sightings_.of(id), [&](const Sighting& other) {
        return other.result->outcome == Outcome::pass && scope.admits(other.setting());
      });
    };
    // A test that both passed and failed on machines that nothing tells apart is flaky.
    const auto steady = std::find_if(around.begin(), around.end(), always_fails_in);
    const bool is_flaky =
        steady == around.end() || failure.result->alone == Outcome::pass || failure.result->passed_and_failed();
    const Scope& scope = is_flaky ? around.front() : *steady;

    const std::size_t scope_index = std::find(scopes_.begin(), scopes_.end(), scope) - scopes_.begin();
    if (scope_index == scopes_.size()) scopes_.push_back(scope);
    auto& group = groups_[{scope_index, is_flaky ? Expectation::flaky : expectation_for(decisive.outcome()),
                           message_for(decisive)}];
    group.device = &failure.run->device;
    if (group.tests.empty() || group.tests.back() != id) group.tests.push_back(id);
  }

  // Whether the entry may list a test that it was not written for.
  bool is_harmless(const Quirk& quirk, const Scope& scope, NameId id) const {
    bool was_tried = false;
    for (const auto& sighting : sightings_.of(id)) {
      if (!scope.admits(sighting.setting())) continue;
      was_tried = true;
      const TestResult& result = *sighting.result;
      if (result.outcome == Outcome::pass) return false;
      if (!is_failure(result.outcome)) continue;
      // A test that already fails in the same way for another cause keeps its own entry, and leaves no hole in this.
      if (expectation_for(result.outcome) != quirk.outcome || (result.is_red() && quirk.describes(result)))
        return false;
    }
    return was_tried || sightings_.is_for_another_system(id);
  }

  QuirkTable& table_for(const DriverPattern& driver, const Device& device, QuirkTables& additions) const {
    return addition_for(driver, table_name_for(driver, device), request_.folder, tables_, additions);
  }

  std::span<const Run> runs_;
  const QuirkTables& tables_;
  const DraftRequest& request_;
  Sightings sightings_;
  std::map<std::pair<const Run*, std::optional<Winsys>>, std::vector<Scope>> scopes_around_;
  std::vector<Scope> scopes_;                                                  // those in use
  std::map<std::tuple<std::size_t, Expectation, std::string>, Group> groups_;  // by scope, outcome and message
};

}  // namespace

Draft draft_entries(std::vector<Run> runs, const QuirkTables& tables, const Catalogue& catalogue,
                    const DraftRequest& request) {
  for (auto& run : runs) judge_again(run, tables);
  return Drafter(runs, tables, catalogue, request).draft();
}

}  // namespace clgl
