#include "cli/earlier_benchmarks.hpp"

#include <algorithm>

#include "bench/files.hpp"
#include "cli/earlier_devices.hpp"
#include "results/json_file.hpp"

namespace clgl::cli {
namespace {

std::vector<Device> devices_with_benchmarks_in(const fs::path& out) {
  std::vector<Device> devices;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(out, ignored)) {
    try {
      const Json context = read_json_file(entry.path() / bench::file_name).at("context");
      // Under any other name than its id, a folder is a copy that the user keeps.
      if (context.at("device_id") != entry.path().filename().string()) continue;
      devices.push_back({.id = context.at("device_id"),
                         .name = context.value("cl_device", ""),
                         .platform = context.value("cl_platform", ""),
                         .base = context.value("base", "")});
    } catch (const std::exception&) {
      continue;  // no file, or one that no reader would take for a result
    }
  }
  return devices;
}

}  // namespace

EarlierBenchmarks::EarlierBenchmarks(fs::path out, const runner::DeviceChoice& choice)
    : out_(std::move(out)), devices_(those_chosen(devices_with_benchmarks_in(out_), choice)) {
  for (const auto& device : devices_) fs::rename(file_of(device), aside_file_of(device));
}

void EarlierBenchmarks::put_back_all_but(std::span<const runner::Subject> measured,
                                         const runner::Drivers& drivers) const {
  for (const auto& device : devices_) {
    const auto is_it = [&](const runner::Subject& subject) { return subject.device.id == device.id; };
    if (is_present(device, drivers) && std::none_of(measured.begin(), measured.end(), is_it))
      fs::rename(aside_file_of(device), file_of(device));
  }
}

void EarlierBenchmarks::discard(const Device& device) const { fs::remove(aside_file_of(device)); }

fs::path EarlierBenchmarks::file_of(const Device& device) const { return out_ / device.id / bench::file_name; }

}  // namespace clgl::cli
