#include "sequences/engine/step.hpp"

#include <fmt/ranges.h>

#include <charconv>

#include "sequences/engine/action.hpp"

namespace clgl::sequence {
namespace {

void for_each_field(auto visit) {
  visit("target", &Step::target);
  visit("format", &Step::format);
  visit("size", &Step::size);
  visit("levels", &Step::levels);
  visit("usage", &Step::usage);
  visit("binding", &Step::binding);
  visit("level", &Step::level);
  visit("face", &Step::face);
  visit("view", &Step::view);
  visit("access", &Step::access);
  visit("origin", &Step::origin);
  visit("region", &Step::region);
  visit("context", &Step::context);
  visit("queue", &Step::queue);
  visit("thread", &Step::thread);
}

std::string text_of(const Target* target) { return std::string(target->name); }
std::string text_of(const Format* format) { return std::string(format->name); }
std::string text_of(std::size_t number) { return std::to_string(number); }
std::string text_of(const Triple& numbers) { return fmt::to_string(fmt::join(numbers, ",")); }
std::string text_of(NamedEnum auto value) { return std::string(name_of(value)); }

template <class Row>
const Row* row_named(const std::string& text, std::span<const Row> rows) {
  std::vector<std::string_view> names;
  for (const Row& row : rows) {
    if (row.name == text) return &row;
    names.push_back(row.name);
  }
  throw std::invalid_argument(fmt::format("\"{}\" is none of {}", text, fmt::join(names, ", ")));
}

void read_value(const std::string& text, const Target*& target) { target = row_named(text, image_targets()); }
void read_value(const std::string& text, const Format*& format) { format = row_named(text, colour_formats()); }

void read_value(const std::string& text, std::size_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number > most_texels)
    throw std::invalid_argument(fmt::format("\"{}\" is not a number from 0 to {}", text, most_texels));
}

void read_value(const std::string& text, Triple& numbers) {
  const auto parts = split(text, ",");
  if (parts.size() > numbers.size()) throw std::invalid_argument(fmt::format("\"{}\" has more than 3 numbers", text));
  for (std::size_t i = 0; i < parts.size(); ++i) read_value(parts[i], numbers.at(i));
}

template <NamedEnum E>
void read_value(const std::string& text, E& value) {
  const auto named = from_name<E>(text);
  if (!named) throw std::invalid_argument(fmt::format("\"{}\" is none of {}", text, fmt::join(names_of(E{}), ", ")));
  value = *named;
}

void read_field(std::string_view key, const std::string& value, Step& step) {
  bool is_known = false;
  for_each_field([&](std::string_view name, auto field) {
    if (name != key) return;
    read_value(value, step.*field);
    is_known = true;
  });
  if (!is_known) throw std::invalid_argument(fmt::format("no step has a \"{}\"", key));
}

Step parse_step(std::string line) {
  std::ranges::replace(line, '\t', ' ');
  const auto words = nonempty_parts(line, " ");
  Step step;
  Verb verb{};
  read_value(words.at(0), verb);
  std::string way;
  std::set<std::string_view> keys;
  for (const auto& word : std::span(words).subspan(1)) {
    const auto [key, value] = cut_at(word, '=');
    if (key == word) {
      read_value(word, step.objects.emplace_back());
    } else if (!keys.insert(key).second) {
      throw std::invalid_argument(fmt::format("it has \"{}\" twice", key));
    } else if (key == "way") {
      way = value;
    } else {
      read_field(key, std::string(value), step);
    }
  }
  step.action = &action_named(verb, way);
  const auto [least, most] = objects_taken_by(*step.action);
  if ((step.objects.empty() && least > 0) || step.objects.size() > most)
    throw std::invalid_argument(fmt::format("it takes {}{}", least < most ? "1 to " : "", count_of(most, "object")));
  return step;
}

}  // namespace

std::string to_string(const Step& step) {
  std::string text = text_of(step.action->verb);
  for (const auto object : step.objects) text += ' ' + text_of(object);
  if (!step.action->way.empty()) text += fmt::format(" way={}", step.action->way);
  const Step plain;
  for_each_field([&](std::string_view name, auto field) {
    if (step.*field != plain.*field) text += fmt::format(" {}={}", name, text_of(step.*field));
  });
  return text;
}

Program parse_program(std::string_view text, std::size_t first_line) {
  Program program;
  std::size_t number = first_line - 1;
  for (const auto& whole_line : split(text, "\n")) {
    ++number;
    try {
      for (const auto& part : split(cut_at(whole_line, '#').first, ";")) {
        if (!trimmed(part).empty()) program.push_back(parse_step(lower_case(trimmed(part))));
      }
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("line {}: {}", number, error.what()));
    }
  }
  return program;
}

}  // namespace clgl::sequence
