#include "results/cause.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace clgl {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) { return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }

// The length of the number that starts there: 12, -0.5, 1e-07 or 0x7f00. Digits inside a word are part of its name.
std::size_t number_length(std::string_view text, std::size_t start) {
  if (start > 0 && is_word_character(text[start - 1])) return 0;
  const auto digit_at = [&](std::size_t i) { return i < text.size() && is_digit(text[i]); };
  std::size_t end = start + (text[start] == '-' ? 1 : 0);
  if (!digit_at(end)) return 0;
  const auto continues = [&](char c) {
    return is_word_character(c) || ((c == '.' || c == '-' || c == '+') && digit_at(end + 1));
  };
  while (end < text.size() && continues(text[end])) ++end;
  return end - start;
}

// The text before, between and after the numbers of the cause.
std::vector<std::string_view> stretches_between_numbers(std::string_view message) {
  constexpr std::size_t longest_cause = 240;
  const auto line = first_line(trimmed(message));
  const auto cause = trimmed(line.substr(0, std::min(line.find("; "), longest_cause)));
  std::vector<std::string_view> stretches;
  std::size_t start = 0;
  for (std::size_t i = 0; i < cause.size();) {
    const auto length = number_length(cause, i);
    if (length > 0) {
      stretches.push_back(cause.substr(start, i - start));
      start = i + length;
    }
    i += std::max<std::size_t>(length, 1);
  }
  stretches.push_back(cause.substr(start));
  return stretches;
}

// Without the unit and the punctuation that belonged to the numbers on either side.
std::string_view without_loose_ends(std::string_view text) {
  if (text.starts_with(" s ")) text.remove_prefix(2);
  text.remove_prefix(std::min(text.find_first_not_of(" ),:"), text.size()));
  return text.substr(0, text.find_last_not_of(" (,:") + 1);
}

std::string cause_in(Outcome outcome, std::string_view message) {
  const auto cause = fmt::to_string(fmt::join(stretches_between_numbers(message), "N"));
  return fmt::format("{}{}{}", name_of(outcome), cause.empty() ? "" : ": ", cause);
}

}  // namespace

std::string cause_of(const Failure& failure) { return cause_in(failure.outcome(), failure.message); }

std::string cause_of(const TestResult& result) {
  return result.failures.empty() ? cause_in(result.outcome, result.message) : cause_of(result.main_failure());
}

bool has_number_mark(std::string_view text) {
  for (auto i = text.find('N'); i != std::string_view::npos; i = text.find('N', i + 1)) {
    if ((i == 0 || !is_word_character(text[i - 1])) && (i + 1 == text.size() || !is_word_character(text[i + 1])))
      return true;
  }
  return false;
}

std::string steady_part_of(std::string_view message) {
  // Capitals mean the name of a call, an error or a signal, which says more than any prose.
  const auto worth = [](std::string_view text) {
    return std::pair(std::any_of(text.begin(), text.end(), [](char c) { return c >= 'A' && c <= 'Z'; }), text.size());
  };
  std::string best;
  for (const auto stretch : stretches_between_numbers(message)) {
    // Where the driver wrote bytes that are not UTF-8 a results file has U+FFFD, so only ASCII is sure to recur.
    std::string plain(stretch);
    for (char& c : plain) c = c >= ' ' && c <= '~' ? c : '\n';
    for (const auto& piece : nonempty_parts(plain, "\n")) {
      const auto text = without_loose_ends(piece);
      if (worth(text) >= worth(best)) best = text;
    }
  }
  return best;
}

}  // namespace clgl
