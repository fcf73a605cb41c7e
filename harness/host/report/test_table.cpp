#include "report/test_table.hpp"

#include <unordered_map>

namespace clgl {

std::vector<TestRow> tests_side_by_side(std::span<const Run* const> runs) {
  std::unordered_map<std::string_view, std::size_t> places;
  std::vector<TestRow> rows;
  for (std::size_t column = 0; column < runs.size(); ++column) {
    for (const auto& test : runs[column]->tests) {
      const auto [place, is_new] = places.try_emplace(test.name, rows.size());
      if (is_new) rows.push_back({&test, Results(runs.size())});
      rows[place->second].results[column] = &test;
    }
  }
  return rows;
}

std::vector<const Run*> pointers_to(std::span<const Run> runs) {
  std::vector<const Run*> pointers;
  for (const auto& run : runs) pointers.push_back(&run);
  return pointers;
}

}  // namespace clgl
