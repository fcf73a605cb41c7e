#include "explore/steps_file.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace clgl::explore {

std::vector<ProgramOrder> programs_in(const fs::path& file) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::uintmax_t longest = 64 << 20;
  std::string text = read_file(file, longest);
  if (text.find('\0') != std::string::npos)
    throw UserError(file.string() + ": is UTF-16, or no text; save it as UTF-8");
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  std::vector<ProgramOrder> programs(1);
  std::size_t number = 0;
  for (const auto& line : split(text, "\n")) {
    ++number;
    programs.back().steps += line + '\n';
    if (lower_case(trimmed(line)) == end_step) programs.push_back({.first_line = number + 1});
  }
  if (programs.size() > 1 && trimmed(programs.back().steps).empty()) programs.pop_back();
  return programs;
}

}  // namespace clgl::explore
