#pragma once

#include <functional>

#include "quirks/entry_edits.hpp"
#include "quirks/patterns.hpp"
#include "quirks/sightings.hpp"

namespace clgl {

// What some runs say of an entry's fault in one test. Of several runs, the later word here prevails.
enum class Showing {
  irrelevant,  // the test cannot run on this driver, or only observes
  untested,    // it was left out, had no display, or fails for a cause that nothing explains yet
  gone,
  recurs,
  disputed,  // it recurs in one run and passes in another
};

// What runs say of the fault in each test that one entry lists.
class Evidence {
 public:
  using Counts = std::function<bool(const Sighting&)>;

  // Only the results for which `counts` holds are heard.
  Evidence(const Quirk& entry, const Sightings& sightings, const Counts& counts);

  NameIds tests_showing(Showing showing) const;
  std::size_t count(Showing showing) const { return tests_showing(showing).size(); }
  // Nothing if the entry does not list the test.
  std::optional<Showing> showing_of(NameId id) const;

  // Patterns that leave out the tests for which `is_dropped` holds, and list no test that the entry does not. A pattern
  // that matches none of those stays as it is.
  Replacements patterns_without(const std::function<bool(Showing)>& is_dropped, const PatternFinder& finder) const;

 private:
  const Quirk& entry_;
  std::vector<NameIds> by_pattern_;
  std::map<NameId, Showing> showings_;
};

}  // namespace clgl
