#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

// What the commands print. Unlike fmt::print(), these never throw: a command still has results to write and a status to
// give when nobody reads its output.
namespace clgl::cli {

void write_out(std::string_view text);
void write_error(std::string_view text);

template <class... Values>
void print_out(fmt::format_string<Values...> format, Values&&... values) {
  write_out(fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
void print_error(fmt::format_string<Values...> format, Values&&... values) {
  write_error(fmt::format(format, std::forward<Values>(values)...));
}

// Why some of the standard output was lost, unless it was only that its reader had gone.
std::optional<std::string> output_problem();

}  // namespace clgl::cli
