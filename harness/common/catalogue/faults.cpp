#include "catalogue/faults.hpp"

#include "base/text.hpp"
#include "embedded/faults.tsv.hpp"

namespace clgl {
namespace {

FaultInfo parse_fault(const std::vector<std::string>& cells) {
  enum Column { name, kind, description, environment };
  FaultInfo fault{cells.at(name), cells.at(description), cells.at(kind) == "legal"};
  if (cells.at(environment) != "-") fault.environment.emplace(cut_at(cells.at(environment), '='));
  return fault;
}

}  // namespace

std::span<const FaultInfo> fault_catalogue() {
  static const auto faults = [] {
    std::vector<FaultInfo> parsed;
    for (const auto& cells : tsv_rows(embedded::faults_tsv)) parsed.push_back(parse_fault(cells));
    return parsed;
  }();
  return faults;
}

}  // namespace clgl
