#include "repro/head.hpp"

#include <fmt/format.h>

#include "catalogue/requirements.hpp"
#include "repro/c_text.hpp"

namespace clgl::repro {
namespace {

std::string rules_in(const TestSpec& test, const Failure* failure) {
  constexpr std::size_t most_rules = 2;
  // What a test only cites may have nothing to do with its failure.
  auto ids = failure == nullptr             ? test.requirements()
             : failure->requirement.empty() ? test.covers
                                            : std::vector{failure->requirement};
  ids.resize(std::min(ids.size(), most_rules));
  std::string lines;
  for (const auto& id : ids) {
    const auto* rule = find_requirement(id);
    if (rule == nullptr) continue;
    lines += comment_entry(
        "Rule:",
        fmt::format("{}: {}{} {}", id, rule->text,
                    rule->is_inferred() ? " (This follows from the specification, which does not state it.)" : "",
                    rule->link));
  }
  return lines;
}

std::string driver_in(const Setting& setting) {
  const Device& device = setting.device;
  std::string lines = comment_entry("Driver:", fmt::format("{} on {}, driver {}, {}", device.name, device.platform,
                                                           device.driver_version, device.device_version));
  if (!setting.winsys || !device.winsys.contains(*setting.winsys)) return lines;
  const WinsysInfo& gl = device.winsys.at(*setting.winsys);
  return lines + comment_entry("GL:", fmt::format("{}, {}, through {}", gl.gl_renderer, gl.gl_version,
                                                  setting.winsys == Winsys::glx ? "GLX" : "EGL"));
}

std::string expectation(const Program& program, const Failure& failure) {
  const Step& last = program.steps.back();
  if (program.symptom == Symptom::wrong_code)
    return fmt::format("{} gives {}", last.function, failure.expected.empty() ? "CL_SUCCESS" : failure.expected);
  if (program.symptom != Symptom::failed_check)
    return program.fails_in_last_step ? last.function + " returns" : "the program runs to its end, and exits";
  if (last.compares_data) return "the data that is read back is the data that was written";
  return failure.expected.empty() ? "the check that is marked below holds"
                                  : "the value that is checked below is " + failure.expected;
}

std::string how_to_run(const Request& request, const Setting& setting, const Program& program) {
  const bool uses_vulkan =
      std::ranges::any_of(program.steps, [](const Step& step) { return step.function.starts_with("vulkan_"); });
  std::string command =
      fmt::format("cc {} {} {}&&", shell_word((request.file_name.starts_with('-') ? "./" : "") + request.file_name),
                  libraries, uses_vulkan ? fmt::format("{} ", vulkan_library) : "");
  for (const auto& [name, value] : setting.gl_environment) command += fmt::format(" {}={}", name, shell_word(value));
  const runner::Subject& subject = request.subject;
  if (subject.device.is_reference())
    command += fmt::format(" clgl exec{} --", subject.fault.empty() ? "" : " --fault " + shell_word(subject.fault));
  return " * Build:    " + comment_safe(command) + " ./a.out\n";
}

}  // namespace

std::string head_of(const Request& request, const Program& program, const Setting& setting, const Failure* failure,
                    const std::string& account) {
  std::string head = "/*\n" + comment_entry("", fmt::format("{} {}. It exits with 0 on a correct driver.",
                                                            failure != nullptr ? "The failure of clgl's test"
                                                                               : "The calls of clgl's test",
                                                            request.test.name));
  head += " *\n" + rules_in(request.test, failure) + driver_in(setting);
  if (failure != nullptr) {
    head += comment_entry("Expected:", expectation(program, *failure));
    head += comment_entry("Seen:", first_line(failure->message));
  } else {
    head += comment_entry("Expected:", "each check below holds") + comment_entry("Seen:", "the test passed");
  }
  head += how_to_run(request, setting, program) + " *\n";
  std::string closing = account;
  if (failure == nullptr) closing += " It has the test's checks of error codes, answers and data.";
  if (failure == nullptr && program.checks_left_out > 0)
    closing += fmt::format(" It lacks {} that only clgl can make.", count_of(program.checks_left_out, "check"));
  if (program.is_cut_short) closing += " It has only the first part of the test.";
  head += comment_entry("", closing);
  if (!request.subject.fault.empty())
    head += comment_entry("", "The driver had the planted fault " + request.subject.fault + '.');
  for (const auto& remark : request.remarks) head += comment_entry("", remark);
  return head + " */\n";
}

}  // namespace clgl::repro
