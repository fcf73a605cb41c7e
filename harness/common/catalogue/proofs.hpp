#pragma once

#include <span>
#include <string>

namespace clgl {

// A row of suites/proofs.tsv. The fault breaks the requirement, and with it planted the test fails its check of that
// requirement. A fault that is not in the catalogue of faults is a mutant, which exists only for such proofs.
struct Proof {
  std::string requirement;
  std::string fault;
  std::string test;
};

std::span<const Proof> proofs();

}  // namespace clgl
