#include <fmt/ranges.h>

#include "base/lists.hpp"
#include "bench/files.hpp"
#include "bench/summary.hpp"
#include "cli/earlier_benchmarks.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/red_probes.hpp"
#include "quirks/folders.hpp"
#include "quirks/stated_sharing.hpp"
#include "report/commands.hpp"
#include "runner/benchmarks.hpp"
#include "runner/folder_lock.hpp"
#include "runner/interrupt.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

struct BenchOptions {
  runner::DeviceChoice choice;
  std::vector<Winsys> winsys;
  std::vector<std::string> filters;
  std::string label;
  bool quick = false;
  bool list = false;
  std::optional<runner::Seconds> timeout;
  fs::path out = "clgl-out";
  QuirkChoice quirks;
};

// What a red probe kept from running has failed, and is not merely unsupported.
void fail_for_probes(std::vector<bench::Result>& results, std::span<const TestResult> probes) {
  for (const auto& probe : probes) {
    for (auto& result : results) {
      const bool needs_it = result.series.winsys == probe.winsys && result.series.route == probe.route;
      if (result.state != bench::State::unsupported || !needs_it) continue;
      result.state = bench::State::failed;
      result.reason = probe.message;
    }
  }
}

constexpr const char* deaths_key = "worker_deaths";

bench::Record measure_and_save(const runner::Subject& subject, const bench::Specs& benchmarks,
                               const runner::BenchPlan& plan, std::span<const TestResult> probes,
                               const BenchOptions& options) {
  const Run request{.device = subject.device,
                    .fault = subject.fault,
                    .gl_device = options.choice.gl_device,
                    .timeout = options.timeout ? std::optional(options.timeout->count()) : std::nullopt,
                    .quirks = options.quirks};
  bench::Record record{options.out / subject.device.id / bench::file_name, bench::context_of(subject.device)};
  record.context.insert({{"date", time_now()},
                         {"clgl_version", CLGL_VERSION},
                         {"os", std::string(os_name())},
                         {"label", options.label},
                         {"fault", request.fault},
                         {"plan", options.quick ? "quick" : "full"}});
  make_folder(record.source.parent_path());  // now, so that a bad --out costs no wait
  {
    ProgressLine line(subject.device.id);
    auto [results, deaths] =
        run_benchmarks(subject, benchmarks, plan, [&](const runner::Progress& progress) { line.show(progress); });
    fail_for_probes(results, probes);
    record.results = std::move(results);
    if (!deaths.empty()) record.context[deaths_key] = fmt::to_string(fmt::join(deaths, "; "));
  }
  if (runner::was_interrupted()) record.context["plan"] += ", interrupted";
  bench::write_record(record, record.source);
  print_out("{}\n",
            bench::summary(record, rerun_prefix(request, program_name(), options.quick ? "bench --quick" : "bench")));
  return record;
}

// As for tests, only a run that names another route needs what that does.
std::optional<std::string> untested_statement(const Device& device, const bench::Specs& benchmarks,
                                              const std::vector<RouteName>& named_routes, const QuirkTables& tables) {
  for (const RouteName route : named_routes.empty() ? std::vector{RouteName::gl_sharing} : named_routes) {
    const auto uses_it = [&](const bench::Spec& each) { return each.series.winsys && each.series.route == route; };
    if (std::ranges::none_of(benchmarks, uses_it)) continue;
    if (auto why = why_none_is_tested(stated_sharing(tables, device, os_name()), route, device)) return why;
  }
  return std::nullopt;
}

ExitStatus nothing_measured(std::string_view reason) {
  print_error("{}\n", reason);
  return ExitStatus::nothing_ran;
}

ExitStatus measure_devices(BenchOptions options) {
  auto plan = options.quick ? runner::quick_plan : runner::full_plan;
  plan.timeout = options.timeout.value_or(plan.timeout);
  const auto window_systems = or_native(options.winsys);
  bench::Specs benchmarks = runner::list_benchmarks(window_systems, plan.effort);
  const auto named_routes = std::exchange(options.choice.routes, or_every_route(options.choice.routes));
  std::erase_if(benchmarks, [&](const bench::Spec& each) {
    return !contains(options.choice.routes, each.series.route) || !passes_filters(options.filters, each.name());
  });
  if (benchmarks.empty()) return nothing_measured("No benchmark matches; `clgl bench --list` shows the names.");
  if (options.list) {
    for (const auto& benchmark : benchmarks) print_out("{}\n", benchmark.name());
    return ExitStatus::as_expected;
  }

  const QuirkTables tables = load_chosen_tables(options.quirks);
  const runner::FolderLock lock(options.out);
  const EarlierBenchmarks earlier(options.out, options.choice);
  options.choice.patience = runner::patience_for(options.timeout);
  const runner::Drivers drivers(options.choice.patience);
  if (options.choice.names_nothing() || drivers.devices().empty()) print_problems(drivers);
  std::vector<runner::Subject> subjects;
  try {
    subjects = choose_and_probe(drivers, options.choice, window_systems);
  } catch (const UserError&) {
    earlier.put_back_all_but({}, drivers);
    throw;
  }
  earlier.put_back_all_but(subjects, drivers);
  if (subjects.empty()) return nothing_measured("There is no OpenCL device.");

  std::size_t measured = 0;
  bool any_failed = options.choice.names_nothing() && drivers.any_died();
  std::optional<std::string> untested;
  for (const auto& subject : subjects) {
    const auto probes = red_probes(subject, tables);
    const auto record = measure_and_save(subject, benchmarks, plan, probes, options);
    earlier.discard(subject.device);
    if (runner::was_interrupted()) return ExitStatus::interrupted;
    if (subject.device.is_reference())
      print_error("These times are of clgl's reference driver, which copies. They say nothing about a GPU.\n");
    if (!subject.fault.empty()) print_error("The fault {} was planted on purpose.\n", subject.fault);
    measured += record.count(bench::State::measured);
    const std::string deaths = record.fact(deaths_key);
    if (!deaths.empty()) print_error("A worker died outside any benchmark: {}.\n", printable(deaths));
    for (const auto& probe : probes) print_error("{} failed: {}\n", probe.name, printable(probe.message));
    any_failed |= record.count(bench::State::failed) > 0 || !deaths.empty() || !probes.empty();
    if (!untested) untested = untested_statement(subject.device, benchmarks, named_routes, tables);
  }
  if (any_failed) return ExitStatus::unexpected;
  if (untested) return nothing_measured(printable(*untested));
  return measured > 0 ? ExitStatus::as_expected : nothing_measured("Each benchmark is unsupported.");
}

}  // namespace

void add_bench(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<BenchOptions>();
  auto* command =
      add_command(app, "bench", "Measure what sharing costs on each device", "clgl bench --device nvidia --out before");
  add_device_options(*command, options->choice);
  add_winsys_option(*command, options->winsys);
  add_route_option(*command, options->choice.routes);
  add_filter_option(*command, options->filters);
  command->add_flag("--quick", options->quick, "Small sizes and short repetitions, for rough figures");
  command->add_flag("--list", options->list, "Print the benchmarks' names, and measure nothing");
  add_timeout_option(*command, options->timeout, "Seconds after which a benchmark counts as hung (default: 60)");
  add_label_option(*command, options->label);
  add_quirks_options(*command, options->quirks);
  add_no_quirks_option(*command, options->quirks);
  add_out_option(*command, options->out, "Where <device id>/bench.json goes (default: clgl-out)");
  commands.push_back({command, [options] { return measure_devices(*options); }});
}

}  // namespace clgl::cli
