#include "cli/output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/environment.hpp"

namespace clgl::cli {
namespace {

int output_error = 0;

bool write_through(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

}  // namespace

void write_out(std::string_view text) {
  if (output_error == 0 && !write_through(stdout, text)) output_error = errno;
}

void write_error(std::string_view text) { write_through(stderr, text); }

std::optional<std::string> output_problem() {
  const bool reader_left = output_error == EPIPE || (output_error == EINVAL && os_name() == "windows");
  if (output_error == 0 || reader_left) return std::nullopt;
  return std::generic_category().message(output_error);
}

}  // namespace clgl::cli
