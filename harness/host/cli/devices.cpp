#include <fmt/format.h>

#include "catalogue/json.hpp"
#include "cli/options.hpp"
#include "report/route_table.hpp"
#include "report/wording.hpp"

namespace clgl::cli {
namespace {

struct DevicesOptions {
  runner::DeviceChoice choice;
  std::vector<Winsys> winsys;
  bool json = false;
};

// What to try about a window system that does not share.
std::string advice_for(const Device& device, const WinsysInfo& gl) {
  if (gl.sharing == Sharing::broken) return "This is a fault in the driver. `clgl run` records it with a backtrace.";
  if (gl.sharing != Sharing::refused) return "";
  if (device.shares()) return "The driver shares through another window system: use that one.";
  return "GL may be on another GPU than OpenCL. Run the desktop on this GPU, or choose one with --gl-device.";
}

void print_device(const Device& device) {
  std::string text =
      fmt::format("{}\n  {} ({})\n  platform {}\n  device   {}\n  driver   {}\n", device.id, device.name,
                  device.platform, device.platform_version, device.device_version, device.driver_version);
  if (!device.loader.empty()) text += fmt::format("  loader   {}\n", device.loader);
  if (device.is_reference()) text += fmt::format("  clgl's own driver over {}: no vendor's result\n", device.base);
  for (const auto& [winsys, gl] : device.winsys) {
    text += fmt::format("  {:8} {}\n", name_of(winsys), sharing_state(gl.by(RouteName::gl_sharing)));
    const std::string gl_driver = gl.gl_renderer.empty() ? "" : fmt::format("{}, {}", gl.gl_renderer, gl.gl_version);
    for (const auto& line : {gl_driver, advice_for(device, gl)}) {
      if (!line.empty()) text += fmt::format("  {:8} {}\n", "", line);
    }
  }
  print_out("{}\n", printable(text + route_table(device) + related_extensions(device)));
}

ExitStatus show_devices(const DevicesOptions& options) {
  const runner::Drivers drivers;
  std::vector<Device> devices;
  for (auto& subject :
       choose_and_probe(drivers, options.choice, or_native(options.winsys), runner::AddReference::always)) {
    devices.push_back(std::move(subject.device));
  }
  if (options.json) {
    print_out("{}\n", json_text(devices, 2));
  } else {
    for (const auto& device : devices) print_device(device);
  }
  print_problems(drivers);
  return devices.empty() ? ExitStatus::nothing_ran : ExitStatus::as_expected;
}

}  // namespace

void add_devices(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<DevicesOptions>();
  auto* command = add_command(app, "devices", "Show each device, and whether it shares by each route and window system",
                              "clgl devices --json");
  command->add_flag("--json", options->json, "Write JSON");
  add_device_options(*command, options->choice);
  options->choice.routes = or_every_route({});
  add_winsys_option(*command, options->winsys);
  commands.push_back({command, [options] { return show_devices(*options); }});
}

}  // namespace clgl::cli
