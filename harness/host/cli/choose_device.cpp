// The hidden commands that serve a worker which was started without `clgl run`.

#include "cli/options.hpp"
#include "protocol/lone_test.hpp"
#include "results/json.hpp"
#include "results/json_file.hpp"
#include "runner/batches.hpp"

namespace clgl::cli {
namespace {

struct ChooseOptions {
  runner::DeviceChoice choice;
  std::string folder;
};

ExitStatus write_chosen_device(const ChooseOptions& options) {
  const fs::path folder = utf8_path(options.folder);
  const runner::Drivers drivers(runner::default_patience, folder);
  const auto subjects = choose_and_probe(drivers, options.choice, native_winsys);
  if (subjects.empty()) throw UserError("there is no OpenCL device; `clgl devices` says why");

  const auto& subject = subjects.front();
  protocol::ChosenDevice chosen{subject.device, subject.address, subject.environment};
  for (const auto& [winsys, environment] : subject.gl_environment) {
    for (const auto& [name, value] : environment) chosen.environment[name] = value;
  }
  write_file(folder / protocol::chosen_device_file, encode(chosen));
  return ExitStatus::as_expected;
}

struct LoneTest final : runner::BatchListener {
  bool may_start_worker(std::optional<Winsys> /*winsys*/) override { return !result; }
  bool may_begin(const TestSpec& /*test*/) override { return true; }
  void ended(const TestSpec& /*test*/, TestResult its_result) override { result = std::move(its_result); }
  void hung() override {}

  void died(WorkerStage stage, const TestSpec& test, const runner::Ending& ending) override {
    if (stage == WorkerStage::end) return;  // only the exit of an isolated test counts, and that is in its result
    result = TestResult{.name = test.name, .parts = test.parts, .details = ending.details};
    result->add_failure(ending.failure());
  }

  std::optional<TestResult> result;
};

ExitStatus run_lone_test(const fs::path& folder) {
  const auto chosen = protocol::decode_chosen_device(read_file(folder / protocol::chosen_device_file, max_json_bytes));
  const auto test = read_json_file(folder / protocol::lone_test_file).get<TestSpec>();
  LoneTest listener;
  run_batch({chosen.device, chosen.address, chosen.environment}, {&test}, {}, listener);
  if (!listener.result) return ExitStatus::nothing_ran;
  write_file(folder / protocol::lone_result_file, json_text(*listener.result));
  return ExitStatus::as_expected;
}

}  // namespace

void add_choose_device(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<ChooseOptions>();
  auto* command = add_command(app, protocol::choose_device_command, "Choose the device for a worker that runs alone",
                              "clgl choose-device FOLDER")
                      ->group("");
  options->choice.routes = or_every_route({});
  add_device_options(*command, options->choice);
  command->add_option("FOLDER", options->folder)->required();
  commands.push_back({command, [options] { return write_chosen_device(*options); }});

  command = add_command(app, protocol::run_alone_command, "Run one test in a new process, for a worker that runs alone",
                        "clgl run-alone FOLDER")
                ->group("");
  command->add_option("FOLDER", options->folder)->required();
  commands.push_back({command, [options] { return run_lone_test(utf8_path(options->folder)); }});
}

}  // namespace clgl::cli
