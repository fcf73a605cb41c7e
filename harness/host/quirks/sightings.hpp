#pragma once

#include <span>

#include "catalogue/test_spec.hpp"
#include "quirks/name_index.hpp"
#include "quirks/table.hpp"

namespace clgl {

// One run's result for a test.
struct Sighting {
  const Run* run;
  const TestResult* result;

  Setting setting() const { return {run->device, run->os, result->winsys}; }
};

// What some runs did with each test of theirs and of a catalogue. The runs must outlive it.
class Sightings {
 public:
  Sightings(std::span<const Run> runs, const Catalogue& catalogue);

  const NameIndex& names() const { return names_; }
  std::span<const Sighting> of(NameId id) const { return by_name_[id]; }
  // Whether its window system is one that the runs' operating systems do not have.
  bool is_for_another_system(NameId id) const;

 private:
  std::span<const Run> runs_;
  NameIndex names_;
  std::vector<std::vector<Sighting>> by_name_;
};

}  // namespace clgl
