#include "catalogue/requirements.hpp"

#include <map>

#include "embedded/requirements.tsv.hpp"

namespace clgl {
namespace {

Requirement parse_requirement(std::string_view line) {
  enum Column { id, area, needs, strength, source, text, answered_by, gap };
  const auto cells = split(trimmed(line), "\t");
  Requirement row{.id = cells.at(id),
                  .area = cells.at(area),
                  .strength = from_name<Strength>(cells.at(strength)).value(),
                  .source = cells.at(source),
                  .text = cells.at(text),
                  .answered_by_loader = cells.at(answered_by) == "loader",
                  .gap = cells.at(gap) == "-" ? "" : cells.at(gap)};
  for (const auto& need : split(cells.at(needs), "; ")) row.needs.push_back(parse_need(need));
  return row;
}

}  // namespace

std::span<const Requirement> requirements() {
  static const auto rows = [] {
    const auto lines = split(embedded::requirements_tsv, "\n");
    std::vector<Requirement> parsed;
    for (const auto& line : std::span(lines).subspan(1)) parsed.push_back(parse_requirement(line));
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
