#pragma once

#include "quirks/entry_edits.hpp"

namespace clgl {

// Tables that are being changed. No file is touched before save(), and a change that would make a table invalid throws
// a UserError.
class TableFiles {
 public:
  explicit TableFiles(QuirkTables tables) : tables_(std::move(tables)) {}

  // With the changes so far. Each change ends the life of what this gave before.
  const QuirkTables& tables() const { return tables_; }

  void edit(std::span<const EntryEdit> edits);
  // Leaves each byte that is there as it is, and gives the text that it added.
  std::string append(const QuirkTable& addition);

  std::vector<fs::path> changed_files() const;
  // Each file is written whole or not at all, and keeps its mode and, where the system allows, its owner and group.
  void save() const;

 private:
  std::string text_of(const fs::path& file) const;
  void replace(const fs::path& file, std::string text);

  QuirkTables tables_;
  std::map<fs::path, std::string> new_texts_;
};

}  // namespace clgl
