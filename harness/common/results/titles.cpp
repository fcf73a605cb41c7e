#include "results/titles.hpp"

namespace clgl {

void tell_apart(std::vector<std::string>& titles, const std::function<std::string(std::size_t)>& detail_of) {
  const auto before = titles;
  for (std::size_t i = 0; i < titles.size(); ++i) {
    bool helps = false;
    for (std::size_t j = 0; j < titles.size(); ++j)
      helps = helps || (before[i] == before[j] && detail_of(i) != detail_of(j));
    if (helps) titles[i] += detail_of(i);
  }
}

}  // namespace clgl
