// Only Linux has the layer that watches. The reference driver names some mistakes by itself.
#include "cli/watched_program.hpp"

namespace clgl::cli {

ExitStatus run_watched(const CommandLine& program, Environment changes, const WatchOptions& options,
                       DriverUnderProgram driver) {
  if (driver == DriverUnderProgram::machines_own || options.strict || !options.log.empty())
    throw UserError("`clgl check`, --strict and --log work only on Linux");
  return static_cast<ExitStatus>(run_in_foreground(program, std::move(changes)));
}

}  // namespace clgl::cli
