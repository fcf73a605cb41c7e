#include "report/commands.hpp"

#include <fmt/format.h>

#include "base/environment.hpp"

namespace clgl {
namespace {

std::string on_the_same_device(const Run& run, std::string_view program, std::string_view subcommand) {
  std::string command = fmt::format("{} {}", shell_word(program), subcommand);
  const auto add_option = [&](std::string_view option, const std::string& value) {
    if (!value.empty()) command += fmt::format(" {} {}", option, shell_word(value));
  };
  add_option("--device", run.device.is_reference() ? "reference" : run.device.id);
  add_option("--reference-on", run.device.id == "reference" ? "" : run.device.base);
  add_option("--fault", run.fault);
  add_option("--gl-device", run.gl_device);
  if (run.repeat > 1) add_option("--repeat", std::to_string(run.repeat));
  return command;
}

}  // namespace

std::string rerun_prefix(const Run& run, std::string_view program, std::string_view subcommand) {
  // Elsewhere than the whole run's results, which it would replace.
  return on_the_same_device(run, program, subcommand) + " --out clgl-rerun --filter ";
}

std::string rerun_command(const Run& run, std::string_view test_name, std::string_view program) {
  return rerun_prefix(run, program) + shell_word(test_name);
}

std::string repro_command(const Run& run, std::string_view test_name, std::string_view program) {
  return on_the_same_device(run, program, "repro " + shell_word(test_name)) + " --out repro.c";
}

std::string quirks_command(std::string_view subcommand, const fs::path& run_folder, std::string_view program,
                           std::span<const fs::path> quirk_folders) {
  auto command = fmt::format("{} quirks {} {}", shell_word(program), subcommand, shell_word(run_folder.string()));
  if (quirk_folders.size() == 1 && quirk_folders[0] == shipped_quirks_folder()) return command;
  for (const auto& folder : quirk_folders) command += " --quirks " + shell_word(folder.string());
  return command;
}

}  // namespace clgl
