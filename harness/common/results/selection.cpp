#include "results/selection.hpp"

#include <fmt/ranges.h>

#include <set>

#include "base/error.hpp"
#include "base/lists.hpp"

namespace clgl {
namespace {

template <class T>
bool is_wanted(const std::vector<T>& wanted, const T& value) {
  return wanted.empty() || contains(wanted, value);
}

// The id's area must be spelled out, so that a filter for names, such as `*8`, never takes a test by its TEX-08.
bool names_requirement(std::string_view filter, std::string_view id) {
  const auto area = id.substr(0, id.find('-') + 1);
  return !area.empty() && lower_case(filter).starts_with(lower_case(area)) && matches_glob(filter, id);
}

}  // namespace

std::vector<std::string> suites_of(const Catalogue& tests) {
  std::set<std::string> suites;
  for (const auto& test : tests) suites.insert(test.suite);
  return {suites.begin(), suites.end()};
}

std::vector<RouteName> routes_of(const Catalogue& tests) {
  std::set<RouteName> routes;
  for (const auto& test : tests) routes.insert(test.route_or_default());
  return {routes.begin(), routes.end()};
}

bool passes_filters(std::span<const std::string> filters, std::string_view name,
                    std::span<const std::string> requirements) {
  const auto matches = [&](std::string_view filter) {
    return matches_glob(filter, name) ||
           std::ranges::any_of(requirements, [&](const std::string& id) { return names_requirement(filter, id); });
  };
  std::optional<bool> included;
  for (const std::string_view filter : filters) {
    if (!filter.starts_with('!')) {
      included = included.value_or(false) || matches(filter);
    } else if (matches(filter.substr(1))) {
      return false;
    }
  }
  return included.value_or(true);
}

Catalogue select_tests(const Catalogue& tests, const Selection& selection) {
  const auto suites = suites_of(tests);
  for (const auto& suite : selection.suites) {
    if (!is_wanted(suites, suite))
      throw UserError(fmt::format("there is no suite \"{}\"; there are {}", suite, fmt::join(suites, ", ")));
  }
  Catalogue selected;
  int position = 0;
  for (const auto& test : tests) {
    const bool matches = is_wanted(selection.suites, test.suite) &&
                         is_wanted(selection.routes, test.route_or_default()) &&
                         (!test.winsys || is_wanted(selection.winsys, *test.winsys)) &&
                         passes_filters(selection.filters, test.name, test.requirements());
    if (matches && position++ % selection.shard.count == selection.shard.index - 1) selected.push_back(test);
  }
  return selected;
}

}  // namespace clgl
