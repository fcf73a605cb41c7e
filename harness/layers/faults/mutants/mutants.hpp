// Mutants are the small faults that prove a requirement's check: see suites/proofs.tsv.
#pragma once

#include "faults/fault.hpp"

namespace clgl::reference {

// Plants a mutant whose name says all, and is false for any other name.
//   CALL:CODE:OTHER_CODE  the call gives the other code where it should give the first
//   CALL:QUERY:bent       the lowest bit of the query's answer is flipped
//   CALL:QUERY:zero       the answer is all zeros
//   CALL:QUERY:empty      its size is given as 0
bool plant_mechanical_mutant(Table& table, std::string_view name);

// The mutants that need code of their own. Each file adds its list as it is loaded.
Faults& written_mutants();
inline bool add_mutants(const Faults& mutants) {
  written_mutants().insert(written_mutants().end(), mutants.begin(), mutants.end());
  return true;
}

}  // namespace clgl::reference
