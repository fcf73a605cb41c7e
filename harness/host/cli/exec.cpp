// The two commands that run a user's program: on the reference driver, and on the machine's own.
#include "cli/options.hpp"
#include "cli/watched_program.hpp"

namespace clgl::cli {
namespace {

struct ExecOptions {
  WatchOptions watch;
  std::string fault;
  std::string reference_on;
  bool hide_other_platforms = false;
  CommandLine command;  // as CLI11 reads it, which is not exact
};

CommandLine program_of(const CLI::App& command) {
  CommandLine program = words_after_options(command);
  if (program.empty())
    throw UserError(fmt::format("name the program after --, as in: clgl {} -- ./my-app", command.get_name()));
  return program;
}

ExitStatus run_on_reference(const ExecOptions& options, const CommandLine& program) {
  const runner::Drivers drivers;
  if (drivers.default_base() == nullptr && options.reference_on.empty()) print_problems(drivers);
  const runner::Subject& base = reference_base(drivers, options.reference_on);
  drivers.reference_on(base, "");  // Throws if it does not load, where the program's loader would skip it in silence.
  auto environment = runner::reference_environment(base, options.fault);
  environment["CLGL_REFERENCE_AS_GPU"] = "1";
  if (options.hide_other_platforms) environment["CLGL_REFERENCE_ALONE"] = "1";
  return run_watched(
      program, environment, options.watch,
      options.hide_other_platforms ? DriverUnderProgram::reference_alone : DriverUnderProgram::reference);
}

void add_program_options(CLI::App& command, ExecOptions& options) {
  command.add_flag(
      "--strict", options.watch.strict,
      "If the program exits with 0: give 1 for an error, or 3 if it shared nothing or could not be watched");
  const auto take_log = [&options](const std::string& text) {
    if (text.empty() || text.starts_with("--")) throw CLI::ValidationError("--log", "it needs the name of a file");
    options.watch.log = utf8_path(text);
  };
  command.add_option_function<std::string>("--log", take_log, "Write each finding to this file, as a line of JSON")
      ->type_name("FILE");
  command.add_flag("--no-preload", options.watch.no_preload,
                   "Watch only OpenCL's calls, for a program that cannot bear LD_PRELOAD");
  add_quirks_options(command, options.watch.quirks);
  command.add_option("command", options.command, "The program and its arguments, after --")->required();
  command.positionals_at_end();
}

}  // namespace

void add_check(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<ExecOptions>();
  auto* command =
      add_command(app, "check", "Run any program on this machine's driver, and name its mistakes in sharing",
                  "clgl check --strict -- ./my-app");
  add_program_options(*command, *options);
  commands.push_back({command, [options, command] {
                        return run_watched(program_of(*command), {}, options->watch, DriverUnderProgram::machines_own);
                      }});
}

void add_exec(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<ExecOptions>();
  auto* command =
      add_command(app, "exec", "Run any program on clgl's reference driver, which needs no GPU, and name its mistakes",
                  "clgl exec -- python3 particles.py");
  command->add_option("--fault", options->fault, "Make the driver misbehave in this way; `clgl faults` lists them");
  command->add_option("--reference-on", options->reference_on, "The device under the reference driver")
      ->envname(runner::reference_on_variable);
  command->add_flag("--hide-other-platforms", options->hide_other_platforms,
                    "Show the program only the reference driver");
  add_program_options(*command, *options);
  commands.push_back({command, [options, command] { return run_on_reference(*options, program_of(*command)); }});
}

}  // namespace clgl::cli
