#include "cli/command.hpp"
#include "runner/choice.hpp"

namespace clgl::cli {
namespace {

struct ExecOptions {
  std::string fault;
  std::string reference_on;
  bool hide_other_platforms = false;
  CommandLine command;  // as CLI11 reads it, which is not exact
};

ExitStatus run_on_reference(const ExecOptions& options, const CommandLine& program) {
  if (program.empty()) throw UserError("name the program after --, as in: clgl exec -- ./my-app");
  auto environment =
      runner::reference_environment(reference_base(runner::Drivers(), options.reference_on), options.fault);
  environment["CLGL_REFERENCE_AS_GPU"] = "1";
  if (options.hide_other_platforms) environment["CLGL_REFERENCE_ALONE"] = "1";
  return static_cast<ExitStatus>(run_in_foreground(program, environment));
}

}  // namespace

void add_exec(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<ExecOptions>();
  auto* command = add_command(app, "exec", "Run any program on the reference driver, which names its mistakes",
                              "clgl exec -- python3 particles.py");
  command->add_option("--fault", options->fault, "A fault to plant");
  command->add_option("--reference-on", options->reference_on, "The device under the reference driver")
      ->envname(runner::reference_on_variable);
  command->add_flag("--hide-other-platforms", options->hide_other_platforms,
                    "Show the program only the reference driver");
  command->add_option("command", options->command, "The program and its arguments, after --")->required();
  command->positionals_at_end();
  commands.push_back(
      {command, [options, command] { return run_on_reference(*options, words_after_options(*command)); }});
}

}  // namespace clgl::cli
