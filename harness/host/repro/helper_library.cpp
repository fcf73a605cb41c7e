#include "repro/helper_library.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "embedded/basics.c.in.hpp"
#include "embedded/checks.c.in.hpp"
#include "embedded/contexts.c.in.hpp"
#include "embedded/data.c.in.hpp"
#include "embedded/depth.c.in.hpp"
#include "embedded/egl.c.in.hpp"
#include "embedded/vulkan.c.in.hpp"
#include "repro/c_text.hpp"

namespace clgl::repro {
namespace {

struct Helper {
  std::vector<std::string> words;
  std::vector<std::string> tags;
  std::string code;
  int paragraph = 0;  // helpers that no blank line parts in their file are not parted in a program
};

const std::vector<Helper>& all_helpers() {
  static const auto helpers = [] {
    std::vector<Helper> found;
    int paragraph = 0;
    for (const auto file : {embedded::basics_c_in, embedded::contexts_c_in, embedded::data_c_in, embedded::depth_c_in,
                            embedded::checks_c_in, embedded::egl_c_in, embedded::vulkan_c_in}) {
      const auto sections = split(file, "\n//> ");
      for (auto section = sections.begin() + 1; section != sections.end(); ++section) {
        const auto [heading, code] = cut_at(*section, '\n');
        const auto [words, tags] = cut_at(trimmed(heading), '[');
        if (section == sections.begin() + 1 || (section - 1)->ends_with('\n')) ++paragraph;
        found.push_back({nonempty_parts(words, " "), nonempty_parts(cut_at(tags, ']').first, " "),
                         std::string(trimmed(code)) + '\n', paragraph});
      }
    }
    return found;
  }();
  return helpers;
}

bool is_among(const std::string& word, const std::set<std::string>& identifiers) {
  if (!word.ends_with('*')) return identifiers.contains(word);
  const std::string start = word.substr(0, word.size() - 1);
  const auto next = identifiers.lower_bound(start);
  return next != identifiers.end() && next->starts_with(start);
}

}  // namespace

std::string helpers_for(const std::string& code, const std::set<std::string>& tags) {
  auto identifiers = identifiers_in(code);
  std::set<const Helper*> needed;
  for (std::size_t known = SIZE_MAX; std::exchange(known, needed.size()) != needed.size();) {
    for (const Helper& helper : all_helpers()) {
      const bool suits =
          helper.tags.empty() || std::ranges::any_of(helper.tags, [&](auto& tag) { return tags.contains(tag); });
      const bool is_used = std::ranges::any_of(helper.words, [&](auto& word) { return is_among(word, identifiers); });
      if (suits && is_used && needed.insert(&helper).second) identifiers.merge(identifiers_in(helper.code));
    }
  }
  std::string text;
  int paragraph = 0;
  for (const Helper* helper : needed)
    text += (std::exchange(paragraph, helper->paragraph) != helper->paragraph ? "\n" : "") + helper->code;
  return text;
}

bool is_a_helpers_name(const std::string& name) {
  return std::ranges::any_of(all_helpers(), [&](const Helper& helper) { return contains(helper.words, name); });
}

}  // namespace clgl::repro
