#pragma once

#include "quirks/patterns.hpp"
#include "report/digest.hpp"

namespace clgl {

// Says in one line which of a run's tests a group holds, which is often the best clue to the bug.
class GroupPatterns {
 public:
  explicit GroupPatterns(const Run& run) : run_(run) {}
  GroupPatterns(const GroupPatterns&) = delete;
  GroupPatterns& operator=(const GroupPatterns&) = delete;

  // "Texture.*/cube*_snorm/glx", or the first few patterns and "and more". They match no test that passed outside it.
  std::string describe(const ResultGroup& group);

 private:
  void index_the_run();

  const Run& run_;
  // Made when first needed, so that a green run does not pay for them.
  std::optional<NameIndex> names_;
  std::optional<PatternFinder> finder_;
  std::vector<bool> passed_;
};

}  // namespace clgl
