#include "explore/lines.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

namespace clgl::explore {
namespace {

bool is_an_object(const std::string& word) { return word.size() == 1; }
bool is_an_option(const std::string& word) { return word.find('=') != std::string::npos; }

std::vector<std::string> words_of(const std::string& line) { return nonempty_parts(line, " "); }

Words words_in(const Lines& program, bool (*is_wanted)(const std::string&)) {
  Words found;
  for (const auto& line : program) std::ranges::copy_if(words_of(line), std::inserter(found, found.end()), is_wanted);
  return found;
}

template <class Condition>
std::string without(const std::string& line, Condition is_dropped) {
  auto words = words_of(line);
  std::erase_if(words, is_dropped);
  return fmt::to_string(fmt::join(words, " "));
}

Lines without_object(const Lines& program, const std::string& object) {
  Lines rest;
  for (const auto& line : program) {
    if (words_in({line}, is_an_object) != Words{object})
      rest.push_back(without(line, [&](const std::string& word) { return word == object; }));
  }
  return rest;
}

// Options such as a view or a format may have to change in several lines at once.
Lines without_key(Lines program, std::string_view key) {
  for (auto& line : program)
    line = without(line, [&](const std::string& word) { return is_an_option(word) && cut_at(word, '=').first == key; });
  return program;
}

void add_without_lines(const Lines& program, std::size_t count, std::vector<Lines>& simpler) {
  for (std::size_t first = 0; first + count <= program.size(); first += count) {
    Lines& rest = simpler.emplace_back(program);
    const auto start = rest.begin() + static_cast<std::ptrdiff_t>(first);
    rest.erase(start, start + static_cast<std::ptrdiff_t>(count));
  }
}

void add_without_options(const Lines& program, std::vector<Lines>& simpler) {
  Lines bare = program;
  for (auto& line : bare) line = without(line, is_an_option);
  simpler.push_back(bare);
  for (std::size_t i = 0; i < program.size(); ++i) simpler.emplace_back(program)[i] = bare[i];
  for (const auto& option : words_in(program, is_an_option))
    simpler.push_back(without_key(program, cut_at(option, '=').first));
  for (std::size_t i = 0; i < program.size(); ++i) {
    for (const auto& option : words_in({program[i]}, is_an_option))
      simpler.emplace_back(program)[i] = without(program[i], [&](const std::string& word) { return word == option; });
  }
}

}  // namespace

std::string text_of(const Lines& program) { return fmt::format("{}\n", fmt::join(program, "\n")); }

std::vector<Lines> simplifications_of(const Lines& program) {
  std::vector<Lines> all{about_its_last_step(program)};
  for (const auto& object : words_in(program, is_an_object)) all.push_back(without_object(program, object));
  for (std::size_t count = program.size() / 2; count > 0; count /= 2) add_without_lines(program, count, all);
  add_without_options(program, all);

  std::vector<Lines> distinct;
  std::set<Lines> seen{program};
  for (auto& each : all) {
    if (seen.insert(each).second) distinct.push_back(std::move(each));
  }
  return distinct;
}

std::vector<Lines> without_one_line(const Lines& program) {
  std::vector<Lines> all;
  add_without_lines(program, 1, all);
  return all;
}

Words choices_in(const Lines& program) {
  return words_in(program, [](const std::string& word) {
    return is_an_option(word) && cut_at(word, '=').second.find_first_not_of("0123456789,") != std::string_view::npos;
  });
}

Lines about_its_last_step(const Lines& program) {
  if (program.empty()) return {};
  const Words concerned = words_in({program.back()}, is_an_object);
  Lines rest = program;
  for (const auto& object : words_in(program, is_an_object)) {
    if (!concerned.contains(object)) rest = without_object(rest, object);
  }
  return rest;
}

}  // namespace clgl::explore
