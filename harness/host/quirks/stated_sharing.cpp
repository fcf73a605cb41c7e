#include "quirks/stated_sharing.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "base/lists.hpp"
#include "quirks/scope.hpp"
#include "results/worker_results.hpp"

namespace clgl {
namespace {

using State = StatedSharing::State;

std::pair<State, std::string> state_of(const SharingStatement& statement, const Device& device, Winsys winsys) {
  if (!device.winsys.contains(winsys)) return {State::untested, "--winsys leaves it out"};
  const WinsysInfo& gl = device.winsys.at(winsys);
  const RouteInfo found = gl.by(statement.route);
  if (found.shares()) return {State::works, ""};
  if (!found.was_tried()) return {State::untested, std::string(first_line(found.detail))};
  if (!statement.gl_vendor.empty() && !gl.gl_vendor.empty() &&
      !matches_glob(statement.gl_vendor, trimmed(gl.gl_vendor))) {
    return {State::untested, fmt::format("GL is {} from {}, and not from \"{}\"; see --gl-device", gl.gl_renderer,
                                         gl.gl_vendor, statement.gl_vendor)};
  }
  return {State::lost, found.detail};
}

// Only the first word lasts: "Mesa/X.org" became "Mesa".
std::string gl_vendor_glob(std::string_view vendor) {
  vendor = trimmed(vendor);
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0; };
  const std::string word(vendor.begin(), std::find_if_not(vendor.begin(), vendor.end(), is_letter));
  return word.empty() ? "" : word + '*';
}

// With no upper end, since an update is the likeliest way to lose sharing.
VersionRange from_series_on(const Device& device) {
  const std::string series = VersionRange::series_of(parse_driver_version(device.driver_version)).text();
  return series.empty() ? VersionRange{} : VersionRange::parse(cut_at(series, ',').first);
}

}  // namespace

std::vector<StatedSharing> stated_sharing(const QuirkTables& tables, const Device& device, std::string_view os) {
  std::vector<StatedSharing> stated;
  for (const auto& table : tables) {
    for (const auto& statement : table.sharing) {
      if (!statement.covers_version_of(device)) continue;
      for (const Winsys winsys : statement.winsys) {
        if (!table.driver.matches(
                {device, os, table.driver.gl_renderer.empty() ? std::nullopt : std::optional(winsys)}))
          continue;
        auto [state, cause] = state_of(statement, device, winsys);
        stated.push_back({{statement.route, winsys},
                          state,
                          std::move(cause),
                          fmt::format("{}:{}", table.file.filename().string(), statement.line)});
      }
    }
  }
  return stated;
}

std::optional<std::string> why_none_is_tested(std::vector<StatedSharing> stated, RouteName route,
                                              const Device& device) {
  std::erase_if(stated, [&](const StatedSharing& each) { return each.passage.route != route; });
  std::vector<std::string> causes;
  for (const auto& each : stated) {
    if (each.state == State::works) return std::nullopt;
    append_if_new(causes, fmt::format("{}: {}", each.passage.in_words(), first_line(each.cause)));
  }
  if (causes.empty()) return std::nullopt;
  return fmt::format("{} says that {} shares with GL, and none of that could be tested ({}). {}, or correct the table.",
                     stated.front().location, device.id, fmt::join(causes, "; "),
                     route == RouteName::gl_sharing ? "Run it with that window system" : "Supply what is missing");
}

bool has_red_probe(const Run& run, Passage passage) {
  const std::string name = probe_spec(passage).name;
  return std::any_of(run.tests.begin(), run.tests.end(),
                     [&](const TestResult& test) { return test.name == name && test.is_red(); });
}

QuirkTables draft_statements(const Run& run, std::span<const Run> runs, const QuirkTables& tables) {
  const auto stated = stated_sharing(tables, run.device, run.os);
  std::map<std::pair<RouteName, std::string>, QuirkTable> by_kind;
  for (const Passage passage : run.device.working_passages()) {
    if (std::ranges::count(stated, passage, &StatedSharing::passage) > 0) continue;
    const Winsys winsys = passage.winsys;
    const SharingStatement statement{.winsys = {winsys},
                                     .version = from_series_on(run.device),
                                     .gl_vendor = gl_vendor_glob(run.device.winsys.at(winsys).gl_vendor),
                                     .route = passage.route};
    const QuirkTable table{.driver = scopes_around({run.device, run.os, winsys}, tables).front().driver,
                           .sharing = {statement}};
    const auto would_lose_it = [&](const Run& other) {
      const auto there = stated_sharing({table}, other.device, other.os);
      return !there.empty() && there.front().state == State::lost;
    };
    if (std::any_of(runs.begin(), runs.end(), would_lose_it)) continue;
    append_if_new(by_kind.try_emplace({passage.route, statement.gl_vendor}, table).first->second.sharing.front().winsys,
                  winsys);
  }
  QuirkTables drafts;
  for (auto& [kind, table] : by_kind) drafts.push_back(std::move(table));
  return drafts;
}

}  // namespace clgl
