#include <fmt/ranges.h>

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
  if (os_name() != "linux")
    return "GL may be on another GPU than OpenCL. Give clgl-worker this GPU in the system's graphics settings.";
  return "GL may be on another GPU than OpenCL. Run the desktop on this GPU, or move GL to it: DRI_PRIME=1 (or the "
         "GPU's "
         "PCI address) does that for Mesa, and --gl-device picks among the GL devices that clgl knows.";
}

// clgl finds the GL device that shares by itself, and the user's own programs do not.
std::string how_to_reach_gl_device(const runner::Subject& subject, Winsys winsys) {
  const WinsysInfo& gl = subject.device.winsys.at(winsys);
  const Environment& environment = subject.gl_environment.at(winsys);
  if (environment.empty() || !gl.shares()) return "";
  if (winsys != Winsys::glx) {
    return fmt::format(
        "This is {}, not the default GL device. Your own programs must choose it, through "
        "EGL_EXT_platform_device or, with Mesa, DRI_PRIME.",
        gl.gl_device);
  }
  std::vector<std::string> settings;
  for (const auto& [name, value] : environment) settings.push_back(fmt::format("{}={}", name, value));
  return fmt::format("This is not the default GL device. Start your own programs with {}.", fmt::join(settings, " "));
}

void print_device(const runner::Subject& subject) {
  const Device& device = subject.device;
  std::string text =
      fmt::format("{}\n  {} ({})\n  platform {}\n  device   {}\n  driver   {}\n", device.id, device.name,
                  device.platform, device.platform_version, device.device_version, device.driver_version);
  if (!device.loader.empty()) text += fmt::format("  loader   {}\n", device.loader);
  if (device.is_reference()) text += fmt::format("  clgl's own driver over {}: no vendor's result\n", device.base);
  for (const auto& [winsys, gl] : device.winsys) {
    text += fmt::format("  {:8} {}\n", name_of(winsys), sharing_state(gl.by(RouteName::gl_sharing)));
    const std::string gl_driver = gl.gl_renderer.empty() ? "" : fmt::format("{}, {}", gl.gl_renderer, gl.gl_version);
    for (const auto& line : {gl_driver, advice_for(device, gl), how_to_reach_gl_device(subject, winsys)}) {
      if (!line.empty()) text += fmt::format("  {:8} {}\n", "", line);
    }
  }
  print_out("{}\n", printable(text + route_table(device) + related_extensions(device)));
}

ExitStatus show_devices(const DevicesOptions& options) {
  const runner::Drivers drivers;
  const auto subjects =
      choose_and_probe(drivers, options.choice, or_native(options.winsys), runner::AddReference::always);
  if (options.json) {
    std::vector<Device> devices;
    for (const auto& subject : subjects) devices.push_back(subject.device);
    print_out("{}\n", json_text(devices, 2));
  } else {
    for (const auto& subject : subjects) print_device(subject);
  }
  print_problems(drivers);
  return subjects.empty() ? ExitStatus::nothing_ran : ExitStatus::as_expected;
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
