#include "catalogue/proofs.hpp"

#include "base/text.hpp"
#include "embedded/proofs.tsv.hpp"

namespace clgl {

std::span<const Proof> proofs() {
  static const auto rows = [] {
    std::vector<Proof> parsed;
    for (const auto& cells : tsv_rows(embedded::proofs_tsv)) parsed.push_back({cells.at(0), cells.at(1), cells.at(2)});
    return parsed;
  }();
  return rows;
}

}  // namespace clgl
