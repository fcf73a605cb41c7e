#include "catalogue/requirements.hpp"

#include <map>

#include "embedded/requirements.tsv.hpp"

namespace clgl {
namespace {

std::string unless_dash(const std::string& cell) { return cell == "-" ? "" : cell; }

Requirement parse_requirement(const std::vector<std::string>& cells) {
  enum Column { id, area, needs, strength, source, text, answered_by, gap, scope, unproven, link };
  Requirement row{.id = cells.at(id),
                  .area = cells.at(area),
                  .strength = from_name<Strength>(cells.at(strength)).value(),
                  .source = cells.at(source),
                  .text = cells.at(text),
                  .answered_by_loader = cells.at(answered_by) == "loader",
                  .gap = unless_dash(cells.at(gap)),
                  .scope = from_name<RequirementScope>(cells.at(scope)).value(),
                  .unproven = unless_dash(cells.at(unproven)),
                  .link = cells.at(link)};
  for (const auto& need : split(cells.at(needs), "; ")) row.needs.push_back(parse_need(need));
  return row;
}

}  // namespace

std::span<const Requirement> requirements() {
  static const auto rows = [] {
    std::vector<Requirement> parsed;
    for (const auto& cells : tsv_rows(embedded::requirements_tsv)) parsed.push_back(parse_requirement(cells));
    return parsed;
  }();
  return rows;
}

const Requirement* find_requirement(std::string_view id) {
  static const auto by_id = [] {
    std::map<std::string_view, const Requirement*> index;
    for (const auto& row : requirements()) index[row.id] = &row;
    return index;
  }();
  const auto found = by_id.find(id);
  return found == by_id.end() ? nullptr : found->second;
}

}  // namespace clgl
