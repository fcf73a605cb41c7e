#include <fmt/format.h>

#include <algorithm>

#include "cli/options.hpp"
#include "repro/reproducer.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

struct ReproOptions {
  std::string test;
  runner::DeviceChoice choice;
  fs::path out = "repro.c";
  bool quick = false;
  int repeat = 1;
  std::optional<runner::Seconds> timeout;
};

TestSpec test_named(std::string_view typed) {
  const std::string name(trimmed(typed));
  const Catalogue all = runner::list_tests();
  Catalogue fitting;
  for (const auto& test : all) {
    if (lower_case(test.name) == lower_case(name)) return test;
    if (matches_glob(name, test.name) || matches_glob(name + "/*", test.name)) fitting.push_back(test);
  }
  if (fitting.size() == 1) return fitting.front();
  if (fitting.empty()) throw UserError(fmt::format("there is no test \"{}\"; `clgl list` shows the names", name));
  throw UserError(
      fmt::format("\"{}\" fits {} tests; name one, such as {}", name, fitting.size(), fitting.front().name));
}

// Of several devices, the only one that can run the test.
runner::Subject only_subject(std::vector<runner::Subject> subjects, const TestSpec& test) {
  const auto skips = [&](const runner::Subject& each) {
    return reason_to_skip(test.needs, each.device, test.winsys).has_value();
  };
  if (!std::ranges::all_of(subjects, skips)) std::erase_if(subjects, skips);
  if (subjects.size() == 1) return subjects.front();
  std::string ids;
  for (const auto& subject : subjects) ids += (ids.empty() ? "" : ", ") + subject.device.id;
  throw UserError("a program is for one device; choose it with --device from " + ids);
}

ExitStatus write_reproducer(const ReproOptions& options) {
  if (!options.out.has_filename() || fs::is_directory(options.out))
    throw UserError(fmt::format("--out takes the name of a C file, and \"{}\" is none", options.out.string()));
  TestSpec test = test_named(options.test);
  if (options.timeout) test.time_limit = std::chrono::ceil<std::chrono::seconds>(*options.timeout);
  const runner::Drivers drivers;
  const auto window_systems = test.winsys ? std::vector{*test.winsys} : or_native({});
  auto choice = options.choice;
  choice.routes = {test.route_or_default()};
  const auto subjects = choose_and_probe(drivers, choice, window_systems);
  if (subjects.empty()) {
    print_problems(drivers);
    print_error("There is no OpenCL device.\n");
    return ExitStatus::nothing_ran;
  }

  repro::Request request{.subject = only_subject(subjects, test),
                         .test = test,
                         .effort = options.quick ? repro::Effort::quick : repro::Effort::thorough,
                         .most_runs = options.repeat,
                         .file_name = options.out.filename().string()};
  request.control = control_for(request.subject, drivers, options.choice);
  const auto [text, seen, account] = reproduce(request);
  if (!text) {
    print_error("{}\n", printable(account));
    return ExitStatus::nothing_ran;
  }
  write_file(options.out, *text);
  print_out("Wrote {} ({} lines) for {}.\n{}\n", printable(options.out.string()), std::ranges::count(*text, '\n'),
            request.subject.device.id, printable(account));
  return seen == repro::Seen::differing ? ExitStatus::unexpected : ExitStatus::as_expected;
}

}  // namespace

void add_repro(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<ReproOptions>();
  auto* command = add_command(app, "repro", "Write a test, or its failure, as a C program that needs no clgl",
                              "clgl repro Buffer.HasSubBuffers/1/glx --device nvidia --out sub_buffer.c");
  command->add_option("TEST", options->test, "The test's name, as `clgl list` shows it")->required();
  add_device_options(*command, options->choice);
  add_out_option(*command, options->out, "The file to write (default: repro.c)")->type_name("FILE.c");
  command->add_flag("--quick", options->quick, "Shorten the program in one trial, and not call by call");
  command
      ->add_option("--repeat", options->repeat,
                   "For a flaky test: run it, and each program, up to N times until it fails")
      ->type_name("N")
      ->check(CLI::Range(1, 10000));
  add_timeout_option(*command, options->timeout, "Seconds for the test, instead of its own limit");
  commands.push_back({command, [options] { return write_reproducer(*options); }});
}

}  // namespace clgl::cli
