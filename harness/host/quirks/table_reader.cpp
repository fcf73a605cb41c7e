#include "quirks/table_reader.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "quirks/spelling.hpp"

namespace clgl {
namespace {

// A lone value counts as a list of one. So does an empty list, which `take` will refuse.
template <class Take>
void for_each_item(const toml::node& node, Take take) {
  const auto* list = node.as_array();
  if (list == nullptr || list->empty()) return take(node);
  for (const auto& item : *list) take(item);
}

class TableParser {
 public:
  TableParser(const fs::path& file, Problems& problems) : file_(file), problems_(problems) {}

  QuirkTable parse(const toml::table& document) {
    QuirkTable table{.file = file_};
    bool has_driver = false;
    for (const auto& [key, node] : document) {
      const std::string name = lower_case(key.str());
      if (name == "driver" && node.is_table() && !has_driver) {
        table.driver = parse_driver(*node.as_table());
        has_driver = true;
      } else if (name == "quirk" && node.is_array_of_tables()) {
        for (const auto& entry : *node.as_array()) table.quirks.push_back(parse_quirk(*entry.as_table()));
      } else if (name == "sharing" && node.is_array_of_tables()) {
        for (const auto& entry : *node.as_array()) table.sharing.push_back(parse_statement(*entry.as_table()));
      } else if (name == "fixed" && node.is_array_of_tables()) {
        for (const auto& entry : *node.as_array()) table.fixed.push_back(parse_fixed(*entry.as_table()));
      } else if (name == "sharing" || name == "fixed") {
        complain(node, fmt::format("write [[{}]] before each statement", name));
      } else if (name == "driver" || name == "quirk") {
        complain(node, "write one [driver] section, and [[quirk]] before each entry");
      } else {
        complain(node, unknown_word("section or key", key.str(), {"driver", "quirk", "sharing", "fixed"}));
      }
    }
    if (!has_driver && !(table.quirks.empty() && table.sharing.empty() && table.fixed.empty()))
      complain(document, "the table has no [driver] section");
    std::sort(table.quirks.begin(), table.quirks.end(), [](const Quirk& a, const Quirk& b) { return a.line < b.line; });
    return table;
  }

 private:
  using Fields = std::map<std::string, const toml::node*, std::less<>>;

  static int line_of(const toml::node& node) { return static_cast<int>(node.source().begin.line); }

  void complain(const toml::node& node, std::string_view text) {
    problems_.push_back(problem_at(file_, line_of(node), text));
  }

  // By their names in lower case.
  Fields fields_of(const toml::table& section, const KnownWords& known) {
    Fields fields;
    for (const auto& [key, node] : section) {
      const std::string name = lower_case(key.str());
      if (!contains(known, name)) {
        complain(node, unknown_word("key", key.str(), known));
      } else if (!fields.emplace(name, &node).second) {
        complain(node, fmt::format("\"{}\" is given twice", name));
      }
    }
    return fields;
  }

  // Nothing if the key is absent or is not a string.
  std::optional<std::string> text_of(const Fields& fields, std::string_view key) {
    const auto field = fields.find(key);
    if (field == fields.end()) return std::nullopt;
    if (const auto* text = field->second->as_string()) return std::string(trimmed(text->get()));
    complain(*field->second, fmt::format("\"{}\" must be text in quotes", key));
    return std::nullopt;
  }

  static std::optional<int> line_if_empty(const Fields& fields, std::string_view key) {
    const auto field = fields.find(key);
    const auto* text = field != fields.end() ? field->second->as_string() : nullptr;
    return text != nullptr && trimmed(text->get()).empty() ? std::optional(line_of(*text)) : std::nullopt;
  }

  DriverPattern parse_driver(const toml::table& section) {
    KnownWords known;
    for (const auto& key : driver_keys) known.push_back(key.name);
    const auto fields = fields_of(section, known);
    DriverPattern driver;
    for (const auto& key : driver_keys) {
      const auto glob = text_of(fields, key.name);
      if (glob == "") complain(*fields.find(key.name)->second, fmt::format("\"{}\" is empty", key.name));
      driver.*key.glob = glob.value_or("");
    }
    if (section.empty()) complain(section, fmt::format("[driver] needs one of: {}", fmt::join(known, ", ")));
    return driver;
  }

  std::vector<TestPattern> parse_patterns(const toml::node& node) {
    std::vector<TestPattern> patterns;
    const auto add = [&](const toml::node& item) {
      const auto glob = trimmed(item.value_or(std::string_view()));
      if (glob.empty()) return complain(item, "\"tests\" must be a list of test names or patterns, in quotes");
      patterns.push_back({std::string(glob), line_of(item)});
    };
    for_each_item(node, add);
    return patterns;
  }

  std::vector<std::string> parse_messages(const Fields& fields) {
    const auto field = fields.find("message");
    const auto* list = field != fields.end() ? field->second->as_array() : nullptr;
    if (list == nullptr) {
      const auto only = text_of(fields, "message").value_or("");
      return only.empty() ? std::vector<std::string>{} : std::vector{only};
    }
    std::vector<std::string> messages;
    for (const auto& item : *list) messages.emplace_back(trimmed(item.value_or(std::string_view())));
    if (messages.empty() || contains(messages, ""))
      complain(*list, "a list for \"message\" must hold texts in quotes, none of them empty");
    return messages;
  }

  VersionRange parse_range(const Fields& fields, const std::string& key) {
    const auto text = text_of(fields, key);
    try {
      if (text) return VersionRange::parse(*text);
    } catch (const std::invalid_argument& error) {
      complain(*fields.at(key), fmt::format("bad {} range \"{}\": {}", key, *text, error.what()));
    }
    return {};
  }

  Expectation parse_outcome(const Fields& fields) {
    const auto text = text_of(fields, "outcome").value_or("fail");
    const auto outcome = from_name<Expectation>(text);
    const auto names = names_of(Expectation{});
    if (!outcome) complain(*fields.at("outcome"), unknown_word("outcome", text, {names.begin(), names.end()}));
    return outcome.value_or(Expectation::fail);
  }

  Features parse_features(const toml::node& node) {
    Features features;
    const auto add = [&](const toml::node& item) {
      const auto name = trimmed(item.value_or(std::string_view()));
      const auto names = names_of(Feature{});
      if (name.empty()) {
        complain(item, "\"features\" must be a list of names, in quotes");
      } else if (const auto feature = from_name<Feature>(name)) {
        features.insert(*feature);
      } else {
        complain(item,
                 mistyped_word("feature", name, {names.begin(), names.end()}) + " (`clgl quirks features` lists them)");
      }
    };
    for_each_item(node, add);
    return features;
  }

  Quirk parse_quirk(const toml::table& entry) {
    const auto fields = fields_of(
        entry, {"tests", "version", "gl_version", "outcome", "message", "reason", "link", "base_gap", "features"});
    for (const auto* key : {"tests", "outcome", "reason"}) {
      if (!fields.contains(key)) complain(entry, fmt::format("the entry is missing \"{}\"", key));
    }
    const auto reason = text_of(fields, "reason");
    if (reason == "") complain(*fields.at("reason"), "\"reason\" is empty; say what is wrong with the driver");
    return {.tests = fields.contains("tests") ? parse_patterns(*fields.at("tests")) : std::vector<TestPattern>{},
            .version = parse_range(fields, "version"),
            .gl_version = parse_range(fields, "gl_version"),
            .outcome = parse_outcome(fields),
            .messages = parse_messages(fields),
            .reason = reason.value_or(""),
            .link = text_of(fields, "link").value_or(""),
            .base_gap = text_of(fields, "base_gap").value_or(""),
            .features = fields.contains("features") ? parse_features(*fields.at("features")) : Features{},
            .file = file_,
            .line = line_of(entry),
            .line_of_empty_message = line_if_empty(fields, "message")};
  }

  FixedStatement parse_fixed(const toml::table& section) {
    const auto fields = fields_of(section, {"tests", "version", "reason"});
    if (!fields.contains("tests")) complain(section, "the statement is missing \"tests\"");
    return {.tests = fields.contains("tests") ? parse_patterns(*fields.at("tests")) : std::vector<TestPattern>{},
            .version = parse_range(fields, "version"),
            .reason = text_of(fields, "reason").value_or(""),
            .line = line_of(section)};
  }

  std::vector<Winsys> parse_window_systems(const toml::node& node) {
    std::vector<Winsys> window_systems;
    const auto add = [&](const toml::node& item) {
      const auto name = trimmed(item.value_or(std::string_view()));
      if (name.empty()) return complain(item, "\"winsys\" must be a list of window systems, in quotes");
      if (const auto winsys = from_name<Winsys>(name)) return append_if_new(window_systems, *winsys);
      const auto names = names_of(Winsys{});
      complain(item, unknown_word("window system", name, {names.begin(), names.end()}));
    };
    for_each_item(node, add);
    return window_systems;
  }

  RouteName parse_route(const Fields& fields) {
    const std::string name = text_of(fields, "route").value_or(std::string(name_of(RouteName::gl_sharing)));
    const auto route = from_name<RouteName>(name);
    const auto names = names_of(RouteName{});
    if (!route) complain(*fields.at("route"), unknown_word("route", name, {names.begin(), names.end()}));
    return route.value_or(RouteName::gl_sharing);
  }

  SharingStatement parse_statement(const toml::table& section) {
    const auto fields = fields_of(section, {"winsys", "route", "version", "gl_vendor"});
    if (!fields.contains("winsys")) complain(section, "the statement is missing \"winsys\"");
    SharingStatement statement{
        .winsys = fields.contains("winsys") ? parse_window_systems(*fields.at("winsys")) : std::vector<Winsys>{},
        .version = parse_range(fields, "version"),
        .gl_vendor = text_of(fields, "gl_vendor").value_or(""),
        .line = line_of(section),
        .route = parse_route(fields)};
    for (const Winsys winsys : statement.winsys) {
      const Passage passage{statement.route, winsys};
      if (!passage.exists()) complain(section, fmt::format("no driver can share through {}", passage.in_words()));
    }
    return statement;
  }

  const fs::path& file_;
  Problems& problems_;
};

// Dotted keys nest without any limit in the parser, and each needs room on its line.
std::optional<std::size_t> first_overlong_line(std::string_view text) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const auto length = first_line(text).size();
    if (length > max_table_line_bytes) return number;
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return std::nullopt;
}

std::set<fs::path> table_files_in(const fs::path& folder) {
  std::error_code error;
  if (fs::is_regular_file(folder, error)) return {folder};
  // Removing the shipped tables is a way to start afresh. Any other folder that is missing was mistyped.
  if (!fs::exists(folder, error) && folder == shipped_quirks_folder()) return {};
  std::set<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const std::string name = lower_case(entry.path().filename().string());
    if (name.ends_with(".toml") && !name.starts_with('.')) files.insert(entry.path());
  }
  if (error) throw UserError(fmt::format("{}: cannot read the quirk folder: {}", folder.string(), error.message()));
  return files;
}

}  // namespace

std::string problem_at(const fs::path& file, std::size_t line, std::string_view text) {
  return on_one_line(fmt::format("{}:{}: {}", file.string(), std::max<std::size_t>(line, 1), text));
}

QuirkTable parse_quirk_table(std::string_view text, const fs::path& file, Problems& problems) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    problems.push_back(problem_at(file, 1, "the file is UTF-16; save it as UTF-8"));
  } else if (const auto line = first_overlong_line(text)) {
    problems.push_back(problem_at(file, *line, fmt::format("the line is over {} bytes long", max_table_line_bytes)));
  } else {
    try {
      return TableParser(file, problems).parse(toml::parse(text));
    } catch (const toml::parse_error& error) {
      problems.push_back(problem_at(file, error.source().begin.line, error.description()));
    }
  }
  return {.file = file};
}

QuirkTables read_quirk_tables(const fs::path& folder, Problems& problems) {
  QuirkTables tables;
  for (const auto& file : table_files_in(folder))
    tables.push_back(parse_quirk_table(read_file(file, max_table_bytes), file, problems));
  return tables;
}

void refuse_if_any(const Problems& problems) {
  if (!problems.empty()) throw UserError(fmt::to_string(fmt::join(problems, "\n")));
}

}  // namespace clgl
