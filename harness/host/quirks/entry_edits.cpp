#include "quirks/entry_edits.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/error.hpp"
#include "quirks/table_reader.hpp"
#include "quirks/table_writer.hpp"

namespace clgl {
namespace {

// toml++ keeps no comments, so it only says where each value is, and the text is changed there.
class TableEditor {
 public:
  explicit TableEditor(std::string_view text)
      : text_(text), document_(toml::parse(text)), line_end_(line_end_of(text)) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    line_starts_.push_back(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n') line_starts_.push_back(i + 1);
    }
    for (const auto& [key, node] : document_) {
      if (lower_case(key.str()) != "quirk") continue;
      for (const auto& entry : *node.as_array()) entries_[entry.source().begin.line] = entry.as_table();
    }
  }

  void make(const EntryEdit& edit) {
    const toml::table& entry = *entries_.at(edit.entry.line);
    if (entry.is_inline()) {
      throw UserError(problem_at(edit.entry.file, edit.entry.line,
                                 "an entry in braces cannot be edited; write it under [[quirk]]"));
    }
    if (edit.is_removed) {
      remove(entry);
    } else {
      set_range(entry, "version", edit.entry.version);
      set_range(entry, "gl_version", edit.entry.gl_version);
      if (!edit.replacements.empty()) replace_patterns(*value_of(entry, "tests"), edit.replacements);
    }
    if (edit.successor) insert_line_after(extent_of(entry).end, '\n' + std::string(trimmed(to_toml(*edit.successor))));
  }

  std::string text() {
    std::ranges::stable_sort(splices_, {}, [](const Splice& splice) { return splice.place.begin; });
    std::string text;
    std::size_t done = 0;
    for (const auto& [place, replacement] : splices_) {
      if (place.begin > done) text += text_.substr(done, place.begin - done);
      text += with_line_ends(replacement, line_end_);
      done = std::max(done, place.end);
    }
    return text += text_.substr(done);
  }

 private:
  struct Place {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  struct Splice {
    Place place;
    std::string replacement;
  };

  static const toml::node* value_of(const toml::table& entry, std::string_view name) {
    for (const auto& [key, node] : entry) {
      if (lower_case(key.str()) == name) return &node;
    }
    return nullptr;
  }

  // toml++ counts columns in characters.
  std::size_t offset_of(toml::source_position position) const {
    std::size_t offset = line_starts_.at(position.line - 1);
    const auto is_continuation = [&] { return offset < text_.size() && (text_[offset] & 0xc0) == 0x80; };
    for (toml::source_index column = 1; column < position.column && offset < text_.size(); ++column) {
      ++offset;
      while (is_continuation()) ++offset;
    }
    return offset;
  }

  Place place_of(const toml::node& node) const {
    return {offset_of(node.source().begin), offset_of(node.source().end)};
  }

  std::size_t start_of_line(std::size_t offset) const { return *(std::ranges::upper_bound(line_starts_, offset) - 1); }
  std::size_t end_of_line(std::size_t offset) const {
    return std::min(text_.find_first_of("\r\n", offset), text_.size());
  }
  std::size_t start_of_next_line(std::size_t offset) const {
    return std::min(text_.find('\n', offset), text_.size() - 1) + 1;
  }
  std::size_t after_spaces(std::size_t offset) const {
    return std::min(text_.find_first_not_of(" \t", offset), text_.size());
  }

  // From its heading to the end of its last value.
  Place extent_of(const toml::table& entry) const {
    Place extent{line_starts_.at(entry.source().begin.line - 1)};
    for (const auto& [key, node] : entry) extent.end = std::max(extent.end, place_of(node).end);
    return extent;
  }

  void insert_line_after(std::size_t offset, const std::string& line) {
    splices_.push_back({{end_of_line(offset), end_of_line(offset)}, '\n' + line});
  }

  void set_range(const toml::table& entry, std::string_view key, const VersionRange& range) {
    const toml::node* value = value_of(entry, key);
    if (value != nullptr && trimmed(value->value_or(std::string_view())) != range.text()) {
      splices_.push_back({place_of(*value), toml_string(range.text())});
    } else if (value == nullptr && !range.text().empty()) {
      // Under `tests`, and with its equals sign in line with that one.
      const Place tests = place_of(*value_of(entry, "tests"));
      const std::size_t line = start_of_line(tests.begin);
      const std::size_t name = after_spaces(line);
      insert_line_after(tests.end, fmt::format("{}{:<{}} = {}", text_.substr(line, name - line), key,
                                               text_.find('=', name) - name - 1, toml_string(range.text())));
    }
  }

  void replace_patterns(const toml::node& tests, const Replacements& replacements) {
    const auto* list = tests.as_array();
    for (std::size_t i = 0; i < replacements.size(); ++i) {
      const toml::node& item = list != nullptr ? (*list)[i] : tests;
      const auto& globs = replacements[i];
      if (globs.size() == 1 && globs[0] == trimmed(item.value_or(std::string_view()))) continue;
      const Place place = place_of(item);
      if (globs.empty()) {
        remove_item(place);
      } else {
        const std::string items = items_for(globs, place);
        splices_.push_back({place, list != nullptr ? items : '[' + items + ']'});
      }
    }
  }

  std::string items_for(const std::vector<std::string>& globs, Place place) const {
    std::vector<std::string> items;
    std::ranges::transform(globs, std::back_inserter(items), toml_string);
    const std::size_t indent = place.begin - start_of_line(place.begin);
    const bool starts_its_line = after_spaces(place.begin - indent) == place.begin;
    constexpr std::size_t most_on_a_line = 2;
    constexpr std::size_t widest_indent = 16;
    const bool stays_on_its_line = !starts_its_line && items.size() <= most_on_a_line;
    return fmt::to_string(
        fmt::join(items, stays_on_its_line ? ", " : ",\n" + std::string(std::min(indent, widest_indent), ' ')));
  }

  // With the comma after it, and with its line if nothing else is on that.
  void remove_item(Place place) {
    const std::size_t line = start_of_line(place.begin);
    const bool starts_its_line = after_spaces(line) == place.begin;
    const std::size_t next = next_token(place.end);
    if (text_[next] == ',') splices_.push_back({{next, after_spaces(next + 1)}, ""});
    const std::size_t rest = after_spaces(next < end_of_line(place.end) && text_[next] == ',' ? next + 1 : place.end);
    const bool is_alone = starts_its_line && rest == end_of_line(rest);
    splices_.push_back({is_alone ? Place{line, start_of_next_line(rest)} : place, ""});
  }

  std::size_t next_token(std::size_t offset) const {
    offset = text_.find_first_not_of(" \t\r\n", offset);
    while (text_[offset] == '#') offset = text_.find_first_not_of(" \t\r\n", end_of_line(offset));
    return offset;
  }

  // Its comments stay.
  void remove(const toml::table& entry) {
    std::map<std::size_t, std::size_t> ends_of_strings;
    const auto note = [&](const toml::node& node) { ends_of_strings[place_of(node).begin] = place_of(node).end; };
    for (const auto& [key, node] : entry) {
      if (const auto* list = node.as_array()) {
        std::for_each(list->begin(), list->end(), note);
      } else {
        note(node);
      }
    }
    Place extent = extent_of(entry);
    extent.end = start_of_next_line(extent.end);
    std::string comments;
    for (std::size_t at = extent.begin; at < extent.end;) {
      if (ends_of_strings.contains(at)) {
        at = ends_of_strings[at];
      } else if (text_[at] == '#') {
        comments += fmt::format("{}\n", text_.substr(at, end_of_line(at) - at));
        at = end_of_line(at);
      } else {
        ++at;
      }
    }
    const bool has_blank_line_above =
        extent.begin > line_starts_.front() &&
        trimmed(text_.substr(start_of_line(extent.begin - 1), extent.begin - start_of_line(extent.begin - 1))).empty();
    if (comments.empty() && has_blank_line_above) extent.begin = start_of_line(extent.begin - 1);
    splices_.push_back({extent, comments});
  }

  std::string_view text_;
  toml::table document_;
  std::string_view line_end_;
  std::vector<std::size_t> line_starts_;
  std::map<std::size_t, const toml::table*> entries_;  // by line
  std::vector<Splice> splices_;
};

}  // namespace

Quirk with_patterns(Quirk entry, const Replacements& replacements) {
  entry.tests.clear();
  for (const auto& globs : replacements) {
    for (const auto& glob : globs) entry.tests.push_back({glob});
  }
  return entry;
}

std::string edited_table(std::string_view text, std::span<const EntryEdit> edits) {
  TableEditor editor(text);
  for (const auto& edit : edits) editor.make(edit);
  return editor.text();
}

}  // namespace clgl
