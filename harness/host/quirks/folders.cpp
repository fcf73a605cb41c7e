#include "quirks/folders.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/environment.hpp"

namespace clgl {
namespace {

std::vector<fs::path> folders_underneath(const QuirkChoice& choice) {
  return choice.folders.empty() ? std::vector{shipped_quirks_folder()} : choice.folders;
}

fs::path path_to_write(const QuirkChoice& choice) {
  return choice.extra.empty() ? folders_underneath(choice).front() : choice.extra;
}

fs::path free_file(const fs::path& folder, const std::string& name, const QuirkTables& additions) {
  for (int attempt = 1;; ++attempt) {
    auto file = folder / (attempt == 1 ? name + ".toml" : fmt::format("{}-{}.toml", name, attempt));
    std::error_code ignored;
    if (!fs::exists(file, ignored) && std::ranges::count(additions, file, &QuirkTable::file) == 0) return file;
  }
}

}  // namespace

fs::path folder_for_new_tables(const QuirkChoice& choice) {
  const fs::path path = path_to_write(choice);
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) ? path.parent_path() : path;
}

QuirkTables read_chosen_tables(const QuirkChoice& choice, Problems& problems, TableUse use) {
  QuirkTables tables;
  if (choice.none) return tables;
  const auto add = [&](const fs::path& folder, bool is_read_only) {
    std::error_code ignored;
    if (use == TableUse::writing && folder == path_to_write(choice) && !fs::exists(folder, ignored)) return;
    for (auto& table : read_quirk_tables(folder, problems))
      tables.emplace_back(std::move(table)).is_read_only = is_read_only;
  };
  for (const auto& folder : folders_underneath(choice)) {
    std::error_code ignored;
    if (!fs::equivalent(folder, choice.extra, ignored)) add(folder, !choice.extra.empty());
  }
  if (!choice.extra.empty()) add(choice.extra, false);
  return tables;
}

QuirkTables load_chosen_tables(const QuirkChoice& choice, TableUse use) {
  Problems problems;
  auto tables = read_chosen_tables(choice, problems, use);
  refuse_if_any(problems);
  return tables;
}

QuirkTable& addition_for(const DriverPattern& driver, const std::string& name, const fs::path& folder,
                         const QuirkTables& tables, QuirkTables& additions) {
  const auto takes_it = [&](const QuirkTable& table) { return table.driver == driver && !table.is_read_only; };
  if (const auto begun = std::ranges::find_if(additions, takes_it); begun != additions.end()) return *begun;
  if (const auto existing = std::ranges::find_if(tables, takes_it); existing != tables.end())
    return additions.emplace_back(QuirkTable{existing->file, driver});
  // Reports name a table without its folder, so it must not share its name with one underneath.
  const auto underneath = std::ranges::find(tables, driver, &QuirkTable::driver);
  const std::string stem = underneath != tables.end() ? underneath->file.stem().string() : name;
  const bool is_extra = std::ranges::any_of(tables, &QuirkTable::is_read_only);
  return additions.emplace_back(QuirkTable{free_file(folder, is_extra ? stem + "-extra" : stem, additions), driver});
}

}  // namespace clgl
