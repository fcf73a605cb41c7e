#include "quirks/table_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "quirks/table_reader.hpp"
#include "quirks/table_writer.hpp"

namespace clgl {

void TableFiles::edit(std::span<const EntryEdit> edits) {
  std::map<fs::path, std::vector<EntryEdit>> by_file;
  for (const auto& edit : edits) by_file[edit.entry.file].push_back(edit);
  for (const auto& [file, its_edits] : by_file) replace(file, edited_table(text_of(file), its_edits));
}

std::string TableFiles::append(const QuirkTable& addition) {
  std::string text = text_of(addition.file);
  const std::string_view line_end = line_end_of(text);
  std::string added = text_to_append(addition, text.empty());
  if (!text.empty() && !text.ends_with('\n')) text += line_end;
  replace(addition.file, text + with_line_ends(added, line_end));
  return added;
}

std::vector<fs::path> TableFiles::changed_files() const {
  std::vector<fs::path> files;
  for (const auto& [file, text] : new_texts_) files.push_back(file);
  return files;
}

void TableFiles::save() const {
  // A table that is a link stays one.
  for (const auto& [file, text] : new_texts_) write_file(fs::is_symlink(file) ? fs::canonical(file) : file, text);
}

std::string TableFiles::text_of(const fs::path& file) const {
  if (new_texts_.contains(file)) return new_texts_.at(file);
  std::error_code ignored;
  return fs::exists(file, ignored) ? read_file(file, max_table_bytes) : "";
}

void TableFiles::replace(const fs::path& file, std::string text) {
  Problems problems;
  QuirkTable table = parse_quirk_table(text, file, problems);
  if (text.size() > max_table_bytes) problems.push_back(fmt::format("it would be over {} bytes", max_table_bytes));
  if (!problems.empty()) {
    throw UserError(fmt::format("{}: left as it is, because the new entries would make it invalid: {}", file.string(),
                                problems.front()));
  }
  const auto old = std::ranges::find(tables_, file, &QuirkTable::file);
  (old != tables_.end() ? *old : tables_.emplace_back()) = std::move(table);
  new_texts_[file] = std::move(text);
}

}  // namespace clgl
