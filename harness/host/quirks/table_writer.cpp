#include "quirks/table_writer.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "catalogue/json.hpp"

namespace clgl {
namespace {

std::string toml_list(const std::vector<TestPattern>& patterns) {
  constexpr std::size_t longest_on_one_line = 90;
  std::vector<std::string> globs;
  globs.reserve(patterns.size());
  for (const auto& pattern : patterns) globs.push_back(toml_string(pattern.glob));
  const auto line = fmt::format("[{}]", fmt::join(globs, ", "));
  return line.size() <= longest_on_one_line ? line : fmt::format("[\n  {},\n]", fmt::join(globs, ",\n  "));
}

std::string toml_messages(const std::vector<std::string>& messages) {
  std::vector<std::string> texts;
  for (const auto& message : messages) texts.push_back(toml_string(message));
  if (texts.size() > 1) return fmt::format("[{}]", fmt::join(texts, ", "));
  return texts.empty() ? toml_string("") : texts.front();
}

template <class NamedValues>
std::string toml_names(const NamedValues& values) {
  std::vector<std::string> names;
  names.reserve(values.size());
  for (const auto value : values) names.push_back(toml_string(name_of(value)));
  return names.empty() ? toml_string("") : fmt::format("[{}]", fmt::join(names, ", "));
}

struct Assignment {
  std::string_view key;
  std::string value;
};

// Without the empty strings, and with the equals signs in line.
std::string section(std::string_view heading, std::vector<Assignment> assignments) {
  std::erase_if(assignments, [](const Assignment& assignment) { return assignment.value == "\"\""; });
  std::size_t width = 0;
  for (const auto& assignment : assignments) width = std::max(width, assignment.key.size());
  std::string text = fmt::format("{}\n", heading);
  for (const auto& [key, value] : assignments) text += fmt::format("{:<{}} = {}\n", key, width, value);
  return text;
}

std::string driver_section(const DriverPattern& driver) {
  std::vector<Assignment> assignments;
  for (const auto& key : driver_keys) assignments.push_back({key.name, toml_string(driver.*key.glob)});
  return section("[driver]", assignments);
}

std::string statement_section(const SharingStatement& statement) {
  return section("[[sharing]]",
                 {{"winsys", toml_names(statement.winsys)},
                  {"route", toml_string(statement.route == RouteName::gl_sharing ? "" : name_of(statement.route))},
                  {"version", toml_string(statement.version.text())},
                  {"gl_vendor", toml_string(statement.gl_vendor)}});
}

std::string fixed_section(const FixedStatement& statement) {
  return section("[[fixed]]", {{"tests", toml_list(statement.tests)},
                               {"version", toml_string(statement.version.text())},
                               {"reason", toml_string(statement.reason)}});
}

}  // namespace

// Without control characters, a JSON string is a TOML string too.
std::string toml_string(std::string_view text) { return json_text(printable(text)); }

std::string to_toml(const Quirk& quirk) {
  return section("[[quirk]]", {{"tests", toml_list(quirk.tests)},
                               {"version", toml_string(quirk.version.text())},
                               {"gl_version", toml_string(quirk.gl_version.text())},
                               {"outcome", toml_string(name_of(quirk.outcome))},
                               {"message", toml_messages(quirk.messages)},
                               {"reason", toml_string(quirk.reason)},
                               {"link", toml_string(quirk.link)},
                               {"base_gap", toml_string(quirk.base_gap)},
                               {"features", toml_names(quirk.features)}});
}

std::string text_to_append(const QuirkTable& addition, bool is_new_table) {
  std::string text = is_new_table ? driver_section(addition.driver) : "";
  for (const auto& statement : addition.sharing) text += '\n' + statement_section(statement);
  for (const auto& statement : addition.fixed) text += '\n' + fixed_section(statement);
  for (const auto& quirk : addition.quirks) text += '\n' + to_toml(quirk);
  return text;
}

std::string_view line_end_of(std::string_view text) { return first_line(text).ends_with('\r') ? "\r\n" : "\n"; }

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  return fmt::to_string(fmt::join(split(text, "\n"), line_end));
}

}  // namespace clgl
