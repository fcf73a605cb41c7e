#include "catalogue/counterparts.hpp"

#include <algorithm>
#include <map>

#include "catalogue/requirements.hpp"
#include "embedded/egl_image_counterparts.tsv.hpp"
#include "embedded/external_counterparts.tsv.hpp"

namespace clgl {
namespace {

using Counterparts = std::map<std::string, std::string, std::less<>>;

Counterparts parse_counterparts(std::string_view table) {
  enum Column { row, stands_for };
  Counterparts all;
  for (const auto& cells : tsv_rows(table)) {
    for (const auto& id : nonempty_parts(cells.at(stands_for), " ")) all[id] = cells.at(row);
  }
  return all;
}

}  // namespace

std::optional<std::string> counterpart(RouteName route, std::string_view id) {
  static const std::map<RouteName, Counterparts> of_route{
      {RouteName::egl_image, parse_counterparts(embedded::egl_image_counterparts_tsv)},
      {RouteName::external, parse_counterparts(embedded::external_counterparts_tsv)}};
  const Requirement* row = find_requirement(id);
  if (route == RouteName::gl_sharing || row == nullptr || std::ranges::none_of(row->needs, is_of_gl_sharing))
    return std::string(id);
  const auto found = of_route.at(route).find(id);
  return found == of_route.at(route).end() ? std::nullopt : std::optional(found->second);
}

}  // namespace clgl
