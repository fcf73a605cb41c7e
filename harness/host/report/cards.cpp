#include "report/cards.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "embedded/cards.mustache.hpp"
#include "embedded/cause.mustache.hpp"
#include "embedded/causes.mustache.hpp"
#include "report/group_patterns.hpp"
#include "report/headline.hpp"
#include "report/view.hpp"

namespace clgl {
namespace {

// The answer to "does sharing work?", and the status whose look it borrows.
std::pair<std::string, Status> sharing_headline(const Run& run) {
  std::vector<std::string_view> working;
  bool is_broken = false;
  bool was_tried = false;
  for (const auto& [winsys, info] : run.device.winsys) {
    if (info.shares()) working.push_back(name_of(winsys));
    is_broken = is_broken || info.sharing == Sharing::broken;
    was_tried = was_tried || info.sharing != Sharing::no_gl;
  }
  if (!working.empty()) return {fmt::format("Shares with GL through {}", fmt::join(working, ", ")), Status::passed};
  if (const auto passages = run.device.working_passages(); !passages.empty())
    return {fmt::format("Shares with GL only by the route {}", name_of(passages.front().route)), Status::passed};
  if (is_broken) return {"Sharing is advertised, but broken", Status::unexpected};
  if (!was_tried) return {"Sharing was not tried", Status::skipped};
  if (run.device.advertises_sharing()) return {"Sharing is advertised, but worked with no GL here", Status::known};
  return {"Does not share with GL", Status::skipped};
}

Views window_system_views(const Device& device) {
  Views views;
  for (const auto& [winsys, info] : device.winsys) {
    for (const RouteName route : every_route) {
      const RouteInfo found = info.by(route);
      if (route != RouteName::gl_sharing && (!info.other_routes.contains(route) || found.sharing == Sharing::absent))
        continue;
      const Status status = found.shares()                     ? Status::passed
                            : found.sharing == Sharing::broken ? Status::unexpected
                                                               : Status::skipped;
      views.push_back(view_of({{"winsys", Passage{route, winsys}.in_words()},
                               {"status", name_of(status)},
                               {"state", sharing_state(found)}}));
    }
  }
  return views;
}

Views count_views(const Counts& counts) {
  Views views;
  for (const auto name : names_of(Status{})) {
    const auto count = counts[*from_name<Status>(name)];
    if (count > 0) views.push_back(view_of({{"status", name}, {"count", std::to_string(count)}}));
  }
  return views;
}

// The card says the harm in place of the outcome that a cause begins with.
std::string_view without_outcome(const ResultGroup& group) {
  const std::string start = fmt::format("{}: ", name_of(group.tests.front()->outcome));
  return std::string_view(group.title).substr(group.title.starts_with(start) ? start.size() : 0);
}

View cause_view(const ResultGroup& group, GroupPatterns& patterns) {
  View cause = view_of({{"status", name_of(group.status)},
                        {"count", std::to_string(group.tests.size())},
                        {"group", group.title},
                        {"words", without_outcome(group)},
                        {"tests", patterns.describe(group)}});
  if (group.status != Status::known) cause.set("tag", std::string(group.harm ? name_of(*group.harm) : "passes now"));
  return cause;
}

View cause_list(std::string_view heading, std::span<const ResultGroup> groups, std::size_t shown_at_first,
                GroupPatterns& patterns) {
  constexpr std::size_t most_shown = 100;
  Views first;
  Views rest;
  for (const auto& group : groups.first(std::min(groups.size(), most_shown)))
    (first.size() < shown_at_first ? first : rest).push_back(cause_view(group, patterns));
  View list = view_of({{"heading", heading}});
  list.set("first", first);
  list.set("rest", rest);
  if (!rest.empty()) list.set("folded", count_of(groups.size() - first.size(), "more cause"));
  if (groups.size() > most_shown) list.set("unlisted", count_of(groups.size() - most_shown, "more cause"));
  return list;
}

// Each harm has a list of its own, so that many causes of one cannot push another out of sight.
void add_causes(View& card, const Run& run) {
  constexpr std::size_t new_shown = 5;
  constexpr std::size_t known_shown = 2;
  GroupPatterns patterns(run);
  const auto red = group_results(run, {Status::unexpected, Status::flaky, Status::fixed});
  if (!red.empty()) card.set("new", cause_list("New", red, new_shown, patterns));
  const auto known = group_results(run, {Status::known});
  Views lists;
  for (const auto& [harm, groups] : by_harm(known))
    lists.push_back(cause_list(name_of(harm), groups, known_shown, patterns));
  card.set("known", lists);
  if (!known.empty()) card.set("known_causes", count_of(known.size(), "cause"));
}

Views fact_views(const Run& run) {
  Views facts;
  const auto add = [&](std::string_view term, std::string_view value) {
    if (!trimmed(value).empty()) facts.push_back(view_of({{"term", term}, {"value", value}}));
  };
  const Device& device = run.device;
  add("Vendor", device.vendor);
  add("Platform", device.platform);
  add("Platform version", device.platform_version);
  add("Device version", device.device_version);
  add("ICD loader", device.loader);
  for (const auto& [winsys, info] : device.winsys) {
    if (info.gl_renderer.empty()) continue;
    add(fmt::format("GL on {}", name_of(winsys)), fmt::format("{}, {}", info.gl_renderer, info.gl_version));
  }
  add("Started", run.started);
  add("Took", fmt::format("{:.1f} s", run.seconds));
  add("clgl", run.clgl_version);
  add("Extensions", fmt::to_string(fmt::join(device.extensions, " ")));
  return facts;
}

View card_view(const Run& run, std::size_t index, std::string_view title) {
  const auto [headline, headline_status] = sharing_headline(run);
  const Counts counts(run.tests);
  View card = view_of(
      {{"index", std::to_string(index)},
       {"title", title},
       {"id", run.device.id},
       {"name", run.device.name},
       {"driver", fmt::format("driver {}{}{}", run.device.driver_version, run.os.empty() ? "" : " on ", run.os)},
       {"headline", headline},
       {"headline_status", name_of(headline_status)}});
  card.set("is_reference", run.device.is_reference());
  card.set("window_systems", window_system_views(run.device));
  card.set("counts", count_views(counts));
  card.set("facts", fact_views(run));
  add_causes(card, run);
  Views notes;
  for (const auto& caveat : caveats(run)) notes.emplace_back(clean_text(caveat));
  card.set("caveats", notes);
  return card;
}

}  // namespace

std::string cards_section(std::span<const Run> runs) {
  std::vector<std::tuple<Interest, bool, std::size_t>> order;
  for (std::size_t i = 0; i < runs.size(); ++i)
    order.emplace_back(interest_in(runs[i].device), runs[i].complete && Counts(runs[i].tests).red() == 0, i);
  std::ranges::sort(order);
  const auto titles = short_titles(runs);
  Views cards;
  for (const auto& [interest, is_as_expected, i] : order) {
    cards.push_back(card_view(runs[i], i, titles[i]));
    cards.back().set("leads", cards.size() == 1);
  }
  View section("cards", cards);
  section.set("causes", partial_of(embedded::causes_mustache));
  section.set("cause", partial_of(embedded::cause_mustache));
  return rendered(embedded::cards_mustache, section);
}

}  // namespace clgl
