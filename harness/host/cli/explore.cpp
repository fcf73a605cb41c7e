#include "base/lists.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/red_probes.hpp"
#include "explore/account.hpp"
#include "explore/steps_file.hpp"
#include "quirks/faulty_features.hpp"
#include "quirks/folders.hpp"
#include "runner/folder_lock.hpp"
#include "runner/interrupt.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

struct ExploreOptions {
  runner::DeviceChoice choice;
  std::vector<Winsys> winsys;
  std::int64_t seed = 1;
  double seconds = 60;
  std::optional<std::int64_t> programs;
  std::optional<std::int64_t> findings;
  std::optional<runner::Seconds> timeout;
  std::string steps_file;
  std::string log_file;
  bool no_steering = false;
  fs::path out = "clgl-out";
  QuirkChoice quirks;
};

explore::Plan plan_from(const ExploreOptions& options) {
  explore::Plan plan{.seed = static_cast<std::uint64_t>(options.seed), .time = runner::Seconds(options.seconds)};
  if (options.programs) plan.most_programs = static_cast<std::uint64_t>(*options.programs);
  if (options.findings) plan.most_findings = static_cast<std::size_t>(*options.findings);
  plan.step_limit = options.timeout.value_or(plan.step_limit);
  if (!options.steps_file.empty()) plan.given = explore::programs_in(utf8_path(options.steps_file));
  return plan;
}

explore::Exploration search_and_log(const runner::Subject& subject, const explore::Plan& plan,
                                    std::optional<AppendFile>& log) {
  ProgressLine line(subject.device.id);
  explore::Exploration done;
  const auto start = runner::Clock::now();
  const auto on_each = [&](std::uint64_t number, const explore::Trial& trial) {
    const bool has_ended = !trial.program.empty() && trial.program.back() == end_step;
    if (log)
      log->append(fmt::format("# program {}\n{}{}", number, explore::text_of(trial.program),
                              has_ended ? "" : explore::text_of({std::string(end_step)})));
    const runner::Seconds spent = std::min<runner::Seconds>(runner::Clock::now() - start, plan.time);
    line.show(
        {static_cast<std::size_t>(spent.count()), static_cast<std::size_t>(plan.time.count()), done.findings.size()},
        " seconds");
  };
  try {
    search(subject, plan, on_each, done);
  } catch (const runner::Interrupted&) {
    print_error("Interrupted.\n");
  }
  return done;
}

explore::Plan plan_for(const Device& device, explore::Plan plan, const std::vector<RouteName>& routes,
                       const QuirkTables& steering) {
  for (const Passage passage : device.working_passages()) {
    if (contains(routes, passage.route) && device.cl_version() >= ApiVersion{1, 2})
      plan.avoided[passage] = faulty_features(steering, device, os_name(), passage);
  }
  return plan;
}

ExitStatus explore_devices(ExploreOptions options) {
  const QuirkTables tables = load_chosen_tables(options.quirks);
  const explore::Plan common_plan = plan_from(options);
  const runner::FolderLock lock(options.out);
  options.choice.patience = runner::patience_for(options.timeout);
  options.choice.routes = or_every_route(options.choice.routes);
  const runner::Drivers drivers(options.choice.patience);
  if (options.choice.names_nothing() || drivers.devices().empty()) print_problems(drivers);
  const auto subjects = choose_and_probe(drivers, options.choice, or_native(options.winsys));
  std::optional<AppendFile> log;
  if (!options.log_file.empty()) log.emplace(utf8_path(options.log_file));

  // Listing the tests takes a worker, and only a [[fixed]] statement needs them.
  const bool has_fixed = std::ranges::any_of(tables, [](const QuirkTable& table) { return !table.fixed.empty(); });
  const Catalogue tests = has_fixed ? runner::list_tests() : Catalogue{};

  bool is_red = options.choice.names_nothing() && drivers.any_died();
  bool any_shared = false;
  for (const auto& subject : subjects) {
    const QuirkTables in_force = without_fixed_entries(tables, tests, subject.device, os_name());
    const bool steers = !options.no_steering && common_plan.given.empty();
    const explore::Plan plan =
        plan_for(subject.device, common_plan, options.choice.routes, steers ? in_force : QuirkTables{});
    const auto probes = red_probes(subject, tables);
    if (plan.avoided.empty() && probes.empty()) {
      print_out("{}: not explored, because it {}.\n", subject.device.id,
                subject.device.cl_version() < ApiVersion{1, 2}
                    ? "lacks OpenCL 1.2"
                    : "does not share with GL as asked; `clgl devices` says why");
      continue;
    }

    auto done = plan.avoided.empty() ? explore::Exploration{} : search_and_log(subject, plan, log);
    // Only now, so that steps which cannot be read cost no earlier findings.
    explore::Account account(subject, plan, options.out / subject.device.id);
    for (const auto& probe : probes)
      done.findings.push_back({.passage = {probe.route.value(), probe.winsys.value()},
                               .trial = {.failure = probe.main_failure()},
                               .is_of_the_probe = true});
    const auto control = done.findings.empty() || runner::was_interrupted()
                             ? std::nullopt
                             : control_for(subject, drivers, options.choice);
    for (const auto& finding : done.findings) account.add(finding, in_force, control);
    write_out(account.close(done));
    if (runner::was_interrupted()) return ExitStatus::interrupted;
    is_red |= account.is_red();
    any_shared |= done.used_opencl || !done.findings.empty();
  }
  if (is_red) return ExitStatus::unexpected;
  if (!any_shared) print_error("No step of OpenCL ran, so nothing was tested.\n");
  return any_shared ? ExitStatus::as_expected : ExitStatus::nothing_ran;
}

}  // namespace

void add_explore(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<ExploreOptions>();
  auto* command = add_command(app, "explore", "Run random legal programs, and write each fault that they find as C",
                              "clgl explore --device nvidia --seconds 300 --seed 7");
  add_device_options(*command, options->choice);
  add_winsys_option(*command, options->winsys);
  add_route_option(*command, options->choice.routes);
  constexpr std::int64_t largest_count = 1'000'000'000'000'000'000;
  command->add_option("--seed", options->seed, "Which programs to make (default: 1)")
      ->check(CLI::Range(std::int64_t{0}, largest_count));
  command->add_option("--seconds", options->seconds, "For how long to start programs on each device (default: 60)")
      ->check(CLI::Range(0.01, 1e7));
  command->add_option("--programs", options->programs, "Stop after this many programs")
      ->check(CLI::Range(std::int64_t{1}, largest_count));
  command
      ->add_option("--findings", options->findings,
                   "Stop after finding this many faults, those that a table lists included")
      ->check(CLI::Range(std::int64_t{1}, largest_count));
  add_timeout_option(*command, options->timeout, "Seconds after which a step counts as hung (default: 15)");
  command->add_option("--steps", options->steps_file, "Run the programs in this file, and no random ones")
      ->type_name("FILE");
  command->add_option("--log", options->log_file, "Add each program's steps to this file")->type_name("FILE");
  add_quirks_options(*command, options->quirks);
  add_no_quirks_option(*command, options->quirks);
  command->add_flag("--no-steering", options->no_steering,
                    "Do not avoid what the tables of known failures list as faulty");
  add_out_option(*command, options->out, "Where <device id>/findings/ goes (default: clgl-out)");
  commands.push_back({command, [options] { return explore_devices(*options); }});
}

}  // namespace clgl::cli
