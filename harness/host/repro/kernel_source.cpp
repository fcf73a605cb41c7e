#include "repro/kernel_source.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/text.hpp"
#include "repro/c_text.hpp"

namespace clgl::repro {
namespace {

using Lines = std::vector<std::string>;
using Macros = std::map<std::string, std::string>;

std::string word_at(std::string_view text) {
  text = trimmed(text);
  return std::string(text.substr(0, text.find_first_of(" (,)#\\")));
}

// What follows the marker, up to the end of the word. Empty if there is no marker.
std::string word_after(std::string_view marker, std::string_view text) {
  const std::size_t at = text.find(marker);
  return at == std::string_view::npos ? "" : word_at(text.substr(at + marker.size()));
}

// Nothing if only the compiler can tell, or if the condition is more than "NAME == VALUE".
std::optional<bool> truth_of(const Lines& words, const Macros& macros) {
  if (words.size() < 2) return std::nullopt;
  const std::string& name = words[1];
  if (name.starts_with('_') || name.starts_with("GL_") || lower_case(name).starts_with("cl_")) return std::nullopt;
  if (words[0] == "#ifdef" || words[0] == "#ifndef") return macros.contains(name) == (words[0] == "#ifdef");
  if (words.size() != 4 || words[2] != "==" || !macros.contains(name)) return std::nullopt;
  return macros.at(name) == words[3];
}

// Nothing if a condition cannot be decided.
std::optional<Lines> without_dead_branches(const Lines& lines, Macros macros) {
  struct Branch {
    bool is_live;
    bool any_was;
  };
  std::vector<Branch> open;
  Lines live;
  for (const auto& line : lines) {
    const Lines words = nonempty_parts(trimmed(line), " ");
    const bool begins = words[0].starts_with("#if");
    const bool goes_on = !open.empty() && (words[0] == "#elif" || words[0] == "#else");
    if (begins || goes_on) {
      const auto holds = words[0] == "#else" ? true : truth_of(words, macros);
      if (!holds) return std::nullopt;
      if (begins) open.push_back({});
      open.back() = {*holds && !open.back().any_was, *holds || open.back().any_was};
    } else if (words[0] == "#endif" && !open.empty()) {
      open.pop_back();
    } else if (std::ranges::all_of(open, &Branch::is_live)) {
      if (words[0] == "#define" && words.size() > 1) macros[words[1]] = words.size() > 2 ? words[2] : "";
      live.push_back(line);
    }
  }
  return live;
}

// A directive, a declaration, a function or the use of a macro.
struct Item {
  Lines lines;
  std::string text;
  std::string name;  // of the kernel or macro that it defines, or empty if it is always needed
};

std::vector<Item> items_in(const Lines& lines) {
  std::vector<Item> items(1);
  std::map<std::string, std::string> kernel_prefixes;  // of macros that define a kernel PREFIX##argument
  for (const auto& line : lines) {
    Item& item = items.back();
    item.lines.push_back(line);
    item.text += line + '\n';
    const auto count = [&](char character) { return std::ranges::count(item.text, character); };
    const std::string first = word_at(item.text);
    const bool is_whole = item.text.starts_with('#')
                              ? !line.ends_with('\\')
                              : count('{') == count('}') &&
                                    (line.ends_with('}') || line.ends_with(';') || kernel_prefixes.contains(first));
    if (!is_whole) continue;
    const std::string kernel = word_after("kernel void ", item.text);
    if (item.text.starts_with("#define ")) {
      item.name = word_after("#define ", item.text);
      if (!kernel.empty() && item.text.find(kernel + "##") != std::string::npos) kernel_prefixes[item.name] = kernel;
    } else {
      item.name = kernel_prefixes.contains(first) ? kernel_prefixes[first] + word_after("(", item.text) : kernel;
    }
    items.emplace_back();
  }
  return items;
}

}  // namespace

std::vector<std::string> lines_in_use(const std::string& source, const std::string& options,
                                      const std::set<std::string>& kernels) {
  Lines lines = nonempty_parts(source, "\n");
  std::erase_if(lines,
                [](const std::string& line) { return trimmed(line).empty() || trimmed(line).starts_with("//"); });
  Macros macros;
  for (const auto& option : nonempty_parts(options, " ")) {
    const auto [name, value] = cut_at(option, '=');
    if (name.starts_with("-D")) macros.emplace(name.substr(2), value);
  }
  lines = without_dead_branches(lines, macros).value_or(lines);

  const auto items = items_in(lines);
  const auto is_defined = [&](const std::string& kernel) { return std::ranges::count(items, kernel, &Item::name) > 0; };
  if (kernels.empty() || !std::ranges::all_of(kernels, is_defined)) return lines;
  std::set<std::string> needed = kernels;
  needed.insert("");
  for (std::size_t known = 0; known != needed.size();) {
    known = needed.size();
    for (const Item& item : items) {
      if (needed.contains(item.name)) needed.merge(identifiers_in(item.text));
    }
  }
  Lines kept;
  for (const Item& item : items) {
    if (needed.contains(item.name)) kept.insert(kept.end(), item.lines.begin(), item.lines.end());
  }
  return kept;
}

}  // namespace clgl::repro
