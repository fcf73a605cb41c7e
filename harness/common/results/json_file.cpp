#include "results/json_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"

namespace clgl {
namespace {

// Checked on the text, because the parser's own hook for it takes quadratic time on long arrays.
bool nests_too_deep(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size() && depth >= 0; ++i) {
    const char c = text[i];
    if (in_string) {
      if (c == '\\') ++i;
      in_string = c != '"';
    } else if (c == '"') {
      in_string = true;
    } else if (c == '[' || c == '{') {
      if (++depth > max_json_depth) return true;
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return false;
}

}  // namespace

Json read_json_file(const fs::path& file) { return parse_json_file(read_file(file, max_json_bytes), file); }

Json parse_json_file(std::string_view text, const fs::path& file) {
  const auto refusal = [&](std::string_view cause) { return UserError(fmt::format("{}: {}", file.string(), cause)); };
  if (trimmed(text).empty()) throw refusal("the file is empty");
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) throw refusal("is UTF-16; save it as UTF-8");
  if (nests_too_deep(text)) throw refusal(fmt::format("nests deeper than the limit of {} levels", max_json_depth));
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) throw refusal("the file is truncated: it ends in the middle of its JSON");
    throw refusal("is not JSON: " + json_problem(error));
  } catch (const Json::exception& error) {
    throw refusal(json_problem(error));
  }
}

std::vector<fs::path> find_files_named(const fs::path& path, std::string_view name) {
  constexpr int deepest = 4;
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<fs::path> files;
  fs::recursive_directory_iterator entry(path, fs::directory_options::follow_directory_symlink, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    if (entry.depth() == deepest) entry.disable_recursion_pending();
    if (entry->path().filename() == name) files.push_back(entry->path());
  }
  if (error) throw UserError(fmt::format("{}: cannot read the folder: {}", path.string(), error.message()));
  // A link such as `latest` beside the folder that it names must not count twice.
  std::sort(files.begin(), files.end());
  std::set<fs::path> seen;
  std::erase_if(files, [&](const fs::path& file) { return !seen.insert(fs::weakly_canonical(file, error)).second; });
  return files;
}

bool is_folder_of_devices(const fs::path& path, std::string_view name) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) && !fs::exists(path / name, ignored);
}

std::string json_problem(const std::exception& error) {
  constexpr std::size_t longest = 200;
  std::string_view text = error.what();
  if (text.starts_with("[json.")) text.remove_prefix(text.find("] ") + 2);
  return printable(first_line(text.substr(0, std::min(text.find("; last read"), longest))));
}

}  // namespace clgl
