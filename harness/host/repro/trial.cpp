#include "repro/trial.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace clgl::repro {
namespace {

Trial run_to_its_end(const CommandLine& command, Environment changes, runner::Seconds limit) {
  changes.merge(current_environment());
  runner::Process process(command, changes);
  const auto deadline = runner::Clock::now() + std::chrono::duration_cast<runner::Clock::duration>(limit);
  while (process.read_line(deadline) && runner::Clock::now() < deadline) continue;
  return {process.exit(), process.take_output()};
}

std::string first_error(const std::string& output) {
  for (const auto& line : nonempty_parts(output, "\n")) {
    const std::size_t at = std::min(line.find("error"), line.find("cannot"));
    if (at != std::string::npos) return line.substr(at);
  }
  return std::string(first_line(output));
}

}  // namespace

bool Trial::passed() const { return exit && exit->is_clean() && output.find(passed_words) != std::string::npos; }

std::size_t Trial::complaints() const {
  return split(output, "clgl reference: ").size() + split(output, "Mesa: User error").size() - 2;
}

bool Trial::shows(const Program& program, const Listing& listing) const {
  const auto says = [&](std::string_view words) { return output.find(words) != std::string::npos; };
  if (!exit || exit->is_clean()) return false;
  const bool reached_it = !program.fails_in_last_step || (says(calling_words) && !says(passed_words));
  switch (program.symptom) {
    case Symptom::none: return false;
    case Symptom::crash: return reached_it && exit->signal != 0;
    case Symptom::exit: return reached_it && !says("FAILED at line");
    case Symptom::hang: return reached_it && says("FAILED: the driver hangs");
    case Symptom::wrong_code:
    case Symptom::failed_check: break;
  }
  const auto code = program.steps.back().status;
  const bool is_a_code = program.symptom == Symptom::wrong_code && code <= 0;
  for (std::size_t line = listing.first_line_of_failure; line <= listing.last_line_of_failure; ++line) {
    if (says(fmt::format("FAILED at line {}, with status {}", line,
                         is_a_code ? fmt::format("{}:", code.value_or(0)) : "")))
      return true;
  }
  return false;
}

void Workbench::build(const std::string& text) {
  const std::string compiler(trimmed(environment_variable("CC").value_or("")));
  CommandLine command = nonempty_parts(compiler.empty() ? "cc" : compiler, " ");
  const fs::path source = folder_.path() / "program.c";
  write_file(source, text);
  command.insert(command.end(), {source.string(), "-o", (folder_.path() / "program").string()});
  for (const auto& library : split(libraries, " ")) command.push_back(library);
  if (text.find("#include <vulkan/") != std::string::npos) command.emplace_back(vulkan_library);
  Trial built;
  try {
    built = run_to_its_end(command, {}, runner::default_patience);
  } catch (const UserError&) {
    throw NoCompiler(fmt::format("there is no C compiler \"{}\"; CC names another", command.front()));
  }
  if (!built.exit || !built.exit->is_clean())
    throw NoCompiler(fmt::format("{} did not build it: {}", command.front(), first_error(built.output)));
}

Trial Workbench::run(const runner::Subject& subject, std::optional<Winsys> winsys, runner::Seconds limit) const {
  Environment environment = subject.environment_for(winsys);
  environment.emplace("MESA_DEBUG", "1");  // Mesa then prints each GL error
  return run_to_its_end({(folder_.path() / "program").string()}, environment, limit);
}

}  // namespace clgl::repro
