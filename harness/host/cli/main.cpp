#include <fmt/format.h>

#include <sstream>

#include "base/descriptors.hpp"
#include "base/text.hpp"
#include "cli/bisect.hpp"
#include "cli/options.hpp"
#include "runner/interrupt.hpp"

namespace clgl::cli {
namespace {

std::vector<std::string> typed_words;

void forget_variables(CLI::App& command) {
  for (auto* option : command.get_options()) option->envname("");
  for (auto* inner : command.get_subcommands({})) forget_variables(*inner);
}

// It goes by the words, since a mistake may have kept them from being parsed.
ExitStatus status_of_a_mistake() {
  const bool runs_a_program = typed_words.size() > 1 && (typed_words[1] == "check" || typed_words[1] == "exec");
  const bool is_bisecting =
      std::ranges::any_of(typed_words, [](const std::string& word) { return word.starts_with("--bisect"); });
  return is_bisecting && !runs_a_program ? static_cast<ExitStatus>(stop_bisecting) : ExitStatus::bad_usage;
}

ExitStatus dispatch(int argc, char** argv) {
  CLI::App app("Tests whether OpenCL and OpenGL work together on this machine's drivers.", "clgl");
  app.set_version_flag("--version", "clgl " CLGL_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Exit status: 0 all as expected, 1 something unexpected, 2 wrong usage or a bad file, 3 nothing could run.\n"
      "`check` and `exec` give the status of the program that they run.\n"
      "`clgl COMMAND --help` has an example.");
  Commands commands;
  for (const auto add :
       {add_devices, add_list, add_run, add_repro, add_explore, add_bench, add_compare, add_report, add_quirks,
        add_coverage, add_faults, add_check, add_exec, add_choose_device, add_ctest_entries})
    add(app, commands);
  // CLI11 reads the variables of each command, and a bad CLGL_JOBS must not stop one that has no use for it.
  const auto is_named = [&](const CLI::App* command) { return argc > 1 && command->check_name(argv[1]); };
  if (!app.get_subcommands(is_named).empty()) {
    for (auto* other : app.get_subcommands(std::not_fn(is_named))) forget_variables(*other);
  }
  require_decimal_numbers(app);
  try {
    app.parse(argc, argv);
    refuse_bad_variables(app);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    const int status = app.exit(error, help);
    write_out(help.str());
    return status == 0 ? ExitStatus::as_expected : status_of_a_mistake();
  }
  for (const auto& command : commands) {
    if (command.parser->parsed()) return command.action();
  }
  return ExitStatus::bad_usage;
}

}  // namespace

CLI::App* add_command(CLI::App& app, const std::string& name, const std::string& description,
                      const std::string& example) {
  return app.add_subcommand(name, description)->footer("Example:\n  " + example);
}

const std::string& program_name() { return typed_words.at(0); }

std::vector<std::string> words_after_options(const CLI::App& command) {
  auto word = std::find(typed_words.begin() + 1, typed_words.end(), command.get_name()) + 1;
  while (word != typed_words.end() && word->starts_with('-')) {
    const std::string& name = *word++;
    if (name == "--") break;
    const CLI::Option* option = command.get_option_no_throw(name);
    if (option != nullptr && option->get_items_expected_min() > 0 && word != typed_words.end()) ++word;
  }
  return {word, typed_words.end()};
}

}  // namespace clgl::cli

int main(int argc, char** argv) {
  using namespace clgl;
  open_standard_streams();
  cli::typed_words.assign(argv, argv + argc);
  runner::catch_interrupts();
  try {
    const ExitStatus status = cli::dispatch(argc, argv);
    if (const auto problem = cli::output_problem()) throw UserError("cannot write the standard output: " + *problem);
    return static_cast<int>(status);
  } catch (const runner::Interrupted&) {
    return static_cast<int>(ExitStatus::interrupted);
  } catch (const std::exception& error) {
    cli::print_error("clgl: {}\n", printable(trimmed(error.what())));
    return static_cast<int>(cli::status_of_a_mistake());
  }
}
