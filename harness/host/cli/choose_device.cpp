#include "cli/options.hpp"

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
}

}  // namespace clgl::cli
