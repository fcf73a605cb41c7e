// A comparison for programs: CSV and JSON.

#include <fmt/ranges.h>

#include "bench/comparison.hpp"
#include "catalogue/json.hpp"

namespace clgl::bench {
namespace {

// What does not apply is left out.
Json fields_of(const Cell& cell, const std::string& title) {
  Json fields{{"file", title}, {"state", name_of(cell.state)}};
  if (!cell.reason.empty()) fields["reason"] = cell.reason;
  if (cell.state != State::measured) return fields;
  fields.update({{"median_seconds", cell.median_seconds}, {"repetitions", cell.repetitions}});
  if (!cell.difference) return fields;
  const auto& [ratio, interval, p, change] = *cell.difference;
  fields.update({{"ratio", ratio}, {"change", name_of(change)}});
  if (interval) fields.update({{"ratio_low", interval->low}, {"ratio_high", interval->high}});
  if (p) fields["p"] = *p;
  return fields;
}

std::string csv_field(const Json& value) {
  if (!value.is_string()) return value.is_null() ? "" : json_text(value);
  const std::string text = printable(value.get<std::string>());
  const bool looks_like_a_formula = text.find_first_of("=+-@") == 0;
  std::string field = looks_like_a_formula ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of(",\"\n") == field.npos ? field : '"' + field + '"';
}

Json families_json(const Comparison& comparison) {
  Json families = Json::array();
  for (const auto& family : comparison.families) {
    Json results = Json::array();
    for (std::size_t i = 0; i < family.differences.size(); ++i) {
      const auto& each = family.differences[i];
      Json& fields = results.emplace_back(Json{{"file", comparison.titles[i + 1]}, {"compared", each.compared}});
      if (each.compared == 0) continue;
      fields.update({{"geometric_mean", each.geometric_mean},
                     {"lowest", each.lowest},
                     {"highest", each.highest},
                     {"slower", each.slower},
                     {"faster", each.faster}});
    }
    families.push_back({{"name", family.name}, {"results", results}});
  }
  return families;
}

}  // namespace

std::string as_csv(const Comparison& comparison) {
  constexpr std::array columns{"benchmark", "file",       "state", "median_seconds", "repetitions", "ratio",
                               "ratio_low", "ratio_high", "p",     "change",         "reason"};
  std::string text = fmt::format("{}\n", fmt::join(columns, ","));
  for (const auto& row : comparison.rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      Json fields = fields_of(row.cells[i], comparison.titles[i]);
      fields["benchmark"] = row.name;
      for (const auto& column : columns) text += csv_field(fields[column]) + (&column == &columns.back() ? '\n' : ',');
    }
  }
  return text;
}

std::string as_json(const Comparison& comparison) {
  Json benchmarks = Json::array();
  for (const auto& row : comparison.rows) {
    Json results = Json::array();
    for (std::size_t i = 0; i < row.cells.size(); ++i) results.push_back(fields_of(row.cells[i], comparison.titles[i]));
    benchmarks.push_back({{"name", row.name}, {"results", results}});
  }
  const Json whole{{"files", comparison.titles},
                   {"confidence", confidence},
                   {"threshold", comparison.threshold},
                   {"in_common", comparison.in_common},
                   {"geometric_means", comparison.geometric_means},
                   {"families", families_json(comparison)},
                   {"benchmarks", benchmarks}};
  return json_text(whole, 1) + '\n';
}

}  // namespace clgl::bench
