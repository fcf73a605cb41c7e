#include "quirks/patterns.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

#include "base/text.hpp"

namespace clgl {
namespace {

// From the field itself to the widest.
using Pieces = std::vector<std::string>;
using Choice = std::array<std::string_view, PatternFinder::field_count>;

constexpr std::string_view digits = "0123456789";
constexpr auto nowhere = std::string_view::npos;

std::string starting(std::string_view text, std::size_t end) { return std::string(text.substr(0, end)) + '*'; }
std::string ending(std::string_view text, std::size_t start) { return '*' + std::string(text.substr(start)); }

// cubepx: cube*. 2darray: *array. Drivers fail such targets together, so this saves a tenth of the patterns.
Pieces head_pieces(std::string_view head) {
  Pieces pieces{std::string(head)};
  if (head.size() > 4) pieces.push_back(digits.find(head[0]) == nowhere ? starting(head, 4) : ending(head, 2));
  return pieces;
}

// rg8_snorm: *_snorm, rg8*, rg* and *8*. rgba16ui: rgba16*, rgba*, *16*, *16ui and *ui.
// Drivers fail whole kinds of format, so this saves up to half of the patterns.
Pieces tail_pieces(std::string_view tail) {
  Pieces pieces{std::string(tail)};
  const auto last_word = tail.rfind('_');
  if (last_word != nowhere) pieces.push_back(ending(tail, last_word));
  const auto number = tail.find_first_of(digits);
  if (number == 0 || number == nowhere) return pieces;
  const auto after_number = tail.find_first_not_of(digits, number);
  pieces.push_back(starting(tail, after_number));
  pieces.push_back(starting(tail, number));
  pieces.push_back(ending(starting(tail, after_number), number));
  if (last_word == nowhere) pieces.push_back(ending(tail, number));
  if (last_word == nowhere && after_number != nowhere) pieces.push_back(ending(tail, after_number));
  return pieces;
}

std::array<Pieces, PatternFinder::field_count> pieces_of(const NameIndex::Entry& test) {
  const TestParts& parts = test.parts;
  const auto [head, tail] = cut_at(parts.test_case, '_');
  return {Pieces{parts.family}, Pieces{parts.behaviour}, head_pieces(head), tail_pieces(tail),
          Pieces{std::string(test.winsys ? name_of(*test.winsys) : "")}};
}

// A reader cannot tell which tests `*.NullEvent` means, so such a pattern must save several lines.
int fewest_tests_for(const Choice& choice) { return choice[0] == "*" ? 6 : 2; }

std::string pattern_from(const Choice& choice) {
  constexpr std::array<std::string_view, PatternFinder::field_count> separators{"", ".", "/", "_", "/"};
  std::string pattern;
  for (std::size_t field = 0; field < choice.size(); ++field) {
    if (choice[field].empty()) continue;
    // A star also takes separators, so `*/*` says no more than `*`.
    const bool follows_star = pattern.ends_with('*') && choice[field].starts_with('*');
    if (follows_star && (choice[field] == "*" || choice[field - 1] == "*")) {
      pattern += choice[field].substr(1);
    } else {
      pattern.append(separators[field]).append(choice[field]);
    }
  }
  return pattern;
}

}  // namespace

class PatternFinder::Search {
 public:
  Search(const PatternFinder& finder, const NameIds& wanted, const MayMatch& may_match)
      : finder_(finder), may_match_(may_match) {
    for (const auto id : wanted) times_covered_[id] = 0;
  }

  void cover(NameId seed) {
    if (times_covered_.at(seed) > 0) return;
    Chosen best = best_for(seed);
    std::erase_if(best.matches, [&](NameId id) { return !times_covered_.contains(id); });
    for (const auto id : best.matches) ++times_covered_[id];
    chosen_.push_back(std::move(best));
  }

  std::size_t size() const { return chosen_.size(); }

  // Without those that later ones made needless, which happens where failures are scattered.
  std::vector<std::string> patterns() {
    std::stable_sort(chosen_.begin(), chosen_.end(),
                     [](const Chosen& a, const Chosen& b) { return a.matches.size() < b.matches.size(); });
    std::vector<std::string> needed;
    for (const auto& [pattern, matches] : chosen_) {
      if (std::any_of(matches.begin(), matches.end(), [&](NameId id) { return times_covered_[id] == 1; })) {
        needed.push_back(pattern);
      } else {
        for (const auto id : matches) --times_covered_[id];
      }
    }
    std::sort(needed.begin(), needed.end());
    return needed;
  }

 private:
  struct Chosen {
    std::string pattern;
    NameIds matches;
  };

  struct Candidate {
    std::string pattern;
    int newly_covered = 0;
    int covered = 0;

    // Of two that cover the same, the narrower claims less about tests that were skipped or are yet to be written.
    auto merit() const {
      const auto stars = std::count(pattern.begin(), pattern.end(), '*');
      return std::tuple(newly_covered, covered, pattern.size() - stars, -stars);
    }
  };

  bool is_allowed(NameId id) const { return times_covered_.contains(id) || may_match_(id); }

  Chosen best_for(NameId seed) {
    const std::string& name = finder_.names_.name(seed);
    pieces_ = pieces_of(finder_.names_.entry(seed));
    Choice choice;
    for (std::size_t field = 0; field < field_count; ++field) {
      choice[field] = pieces_[field].front();
    }
    candidates_.clear();
    widen(choice, 0);
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const Candidate& a, const Candidate& b) { return a.merit() > b.merit(); });
    // Candidates were weighed field by field. As a glob, a pattern may match more, so that has the last word.
    for (const auto& candidate : candidates_) {
      auto matches = finder_.names_.matching(candidate.pattern);
      if (std::binary_search(matches.begin(), matches.end(), seed) &&
          std::all_of(matches.begin(), matches.end(), [&](NameId id) { return is_allowed(id); })) {
        return {candidate.pattern, std::move(matches)};
      }
    }
    return {name, {seed}};
  }

  // Tries each wider piece in each field from `first` on. What matches too much is not widened further.
  void widen(const Choice& choice, std::size_t first) {
    for (std::size_t field = first; field < field_count; ++field) {
      const auto try_piece = [&](std::string_view piece) {
        Choice wider = choice;
        wider[field] = piece;
        if (auto candidate = weigh(wider)) {
          if (candidate->newly_covered >= fewest_tests_for(wider)) candidates_.push_back(std::move(*candidate));
          widen(wider, field + 1);
        }
      };
      std::for_each(pieces_[field].begin() + 1, pieces_[field].end(), try_piece);
      // A star for a field that is absent can only be the reach of the star before it.
      if (!choice[field].empty() || (field > 0 && choice[field - 1] == "*")) try_piece("*");
    }
  }

  std::optional<Candidate> weigh(const Choice& choice) const {
    std::vector<const NameIds*> lists;
    for (std::size_t field = 0; field < field_count; ++field) {
      if (choice[field] != "*") lists.push_back(&finder_.holders_[field].at(std::string(choice[field])));
    }
    if (lists.empty()) lists.push_back(&finder_.everything_);
    const auto* shortest = *std::min_element(lists.begin(), lists.end(),
                                             [](const NameIds* a, const NameIds* b) { return a->size() < b->size(); });
    Candidate candidate;
    for (const NameId id : *shortest) {
      const auto has_it = [&](const NameIds* list) { return std::binary_search(list->begin(), list->end(), id); };
      if (!std::all_of(lists.begin(), lists.end(), has_it)) continue;
      if (const auto wanted = times_covered_.find(id); wanted != times_covered_.end()) {
        ++candidate.covered;
        candidate.newly_covered += wanted->second == 0 ? 1 : 0;
      } else if (!may_match_(id)) {
        return std::nullopt;
      }
    }
    candidate.pattern = pattern_from(choice);
    return candidate;
  }

  const PatternFinder& finder_;
  const MayMatch& may_match_;
  std::unordered_map<NameId, int> times_covered_;  // of the wanted names
  std::vector<Chosen> chosen_;
  std::array<Pieces, field_count> pieces_;  // of the seed
  std::vector<Candidate> candidates_;
};

PatternFinder::PatternFinder(const NameIndex& names) : names_(names), everything_(names.size()) {
  std::iota(everything_.begin(), everything_.end(), NameId{0});
  for (const auto id : everything_) {
    const auto pieces = pieces_of(names.entry(id));
    for (std::size_t field = 0; field < field_count; ++field) {
      for (const auto& piece : pieces[field]) holders_[field][piece].push_back(id);
    }
  }
}

std::vector<std::string> PatternFinder::cover(const NameIds& wanted, const MayMatch& may_match,
                                              std::size_t most) const {
  Search search(*this, wanted, may_match);
  for (const auto seed : wanted) {
    if (search.size() < most) search.cover(seed);
  }
  return search.patterns();
}

}  // namespace clgl
