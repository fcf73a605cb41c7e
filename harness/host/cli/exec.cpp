#include "cli/command.hpp"
#include "runner/choice.hpp"

namespace clgl::cli {
namespace {

struct ExecOptions {
  std::string fault;
  std::string reference_on;
  CommandLine command;
};

ExitStatus run_on_reference(const ExecOptions& options) {
  const auto environment =
      runner::reference_environment(reference_base(runner::Drivers(), options.reference_on), options.fault);
  const auto exact = words_after_dashes();
  return static_cast<ExitStatus>(run_in_foreground(exact.empty() ? options.command : exact, environment));
}

}  // namespace

void add_exec(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<ExecOptions>();
  auto* command = add_command(app, "exec", "Run any program on the reference driver, which names its mistakes",
                              "clgl exec -- python3 particles.py");
  command->add_option("--fault", options->fault, "A fault to plant");
  command->add_option("--reference-on", options->reference_on, "The device under the reference driver")
      ->envname(runner::reference_on_variable);
  command->add_option("command", options->command, "The program and its arguments, after --")->required();
  command->positionals_at_end();
  commands.push_back({command, [options] { return run_on_reference(*options); }});
}

}  // namespace clgl::cli
