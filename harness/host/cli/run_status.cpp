#include "cli/run_status.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "base/lists.hpp"
#include "quirks/stated_sharing.hpp"

namespace clgl::cli {
namespace {

bool ran_anything(const Run& run) {
  return std::any_of(run.tests.begin(), run.tests.end(),
                     [](const TestResult& test) { return test.outcome != Outcome::skip; });
}

bool has_red(const Run& run) {
  return std::any_of(run.tests.begin(), run.tests.end(), std::mem_fn(&TestResult::is_red));
}

// A probe that crashed is a result of its own, and exit status 1 tells of it.
std::optional<std::string> unkept_promise(const Run& run) {
  const Device& device = run.device;
  if (!run.selection.routes.empty() && !contains(run.selection.routes, RouteName::gl_sharing)) return std::nullopt;
  if (!device.advertises_sharing() || device.shares() || device.winsys.empty()) return std::nullopt;
  std::vector<std::string> tried;
  bool has_gl = false;
  for (const auto& [winsys, gl] : device.winsys) {
    if (gl.sharing == Sharing::broken && has_red(run)) return std::nullopt;
    has_gl |= gl.sharing != Sharing::no_gl;
    tried.push_back(fmt::format("{}: {}", name_of(winsys), gl.gl_renderer.empty() ? gl.detail : gl.gl_renderer));
  }
  return fmt::format("{} advertises GL sharing, but shares through no window system ({}).{}", device.id,
                     fmt::join(tried, "; "),
                     has_gl ? " GL may be on another GPU: choose one with DRI_PRIME or --gl-device." : "");
}

bool has_lost_sharing(const Run& run, const QuirkTables& tables) {
  const auto stated = stated_sharing(tables, run.device, run.os);
  return std::any_of(stated.begin(), stated.end(), [&](const StatedSharing& each) {
    return each.state == StatedSharing::State::lost && has_red_probe(run, each.passage);
  });
}

// A run that was asked for no test with GL needs no display. Only one that names another route needs what that does,
// such as Vulkan.
std::optional<std::string> untested_statement(const Run& run, const QuirkTables& tables) {
  for (const RouteName route : every_route) {
    const auto uses_it = [&](const TestResult& test) { return test.winsys && test.route_or_default() == route; };
    if (route != RouteName::gl_sharing && !contains(run.selection.routes, route)) continue;
    if (std::none_of(run.tests.begin(), run.tests.end(), uses_it)) continue;
    if (auto why = why_none_is_tested(stated_sharing(tables, run.device, run.os), route, run.device)) return why;
  }
  return std::nullopt;
}

bool shares_as_asked(const Run& run) {
  const auto routes = run.selection.routes.empty() ? std::vector{RouteName::gl_sharing} : run.selection.routes;
  return std::ranges::all_of(routes, [&](RouteName route) { return run.device.shares(route); });
}

}  // namespace

RunStatus exit_status_for(std::span<const Run> runs, const QuirkTables& tables, bool require_sharing, bool stand_in) {
  if (std::any_of(runs.begin(), runs.end(), [&](const Run& run) { return has_lost_sharing(run, tables); }))
    return {ExitStatus::unexpected};
  bool any_ran = false;
  bool any_shares = false;
  for (const auto& run : runs) {
    if (stand_in && run.device.is_reference()) continue;
    if (const auto why = untested_statement(run, tables)) return {ExitStatus::nothing_ran, *why, false, run.device.id};
    if (const auto promise = unkept_promise(run)) return {ExitStatus::nothing_ran, *promise, false, run.device.id};
    any_ran |= ran_anything(run);
    any_shares |= shares_as_asked(run);
  }
  if (require_sharing && !any_shares) {
    const bool names_routes = !runs.empty() && !runs.front().selection.routes.empty();
    return {ExitStatus::nothing_ran, fmt::format("No device shares with GL{}, and --require-sharing was given.",
                                                 names_routes ? " by each route that --route names" : "")};
  }
  if (!any_ran)
    return {ExitStatus::nothing_ran, stand_in ? "No test could run on a real device." : "No test could run.", true};
  const bool all_well =
      std::all_of(runs.begin(), runs.end(), [](const Run& run) { return run.complete && !has_red(run); });
  return {all_well ? ExitStatus::as_expected : ExitStatus::unexpected};
}

}  // namespace clgl::cli
