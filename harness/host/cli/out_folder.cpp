#include "cli/out_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "cli/earlier_devices.hpp"
#include "cli/output.hpp"
#include "report/html.hpp"
#include "report/junit.hpp"
#include "results/files.hpp"
#include "runner/journal.hpp"

namespace clgl::cli {
namespace {

constexpr std::string_view junit_file_name = "junit.xml";

fs::path aside_name_of(fs::path file) { return file += ".earlier"; }

// The folder's name is the id, even where the results cannot be read.
std::vector<Device> devices_with_results_in(const fs::path& out) {
  std::vector<Device> devices;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(out, ignored)) {
    const auto has = [&](std::string_view name) { return fs::exists(entry.path() / name, ignored); };
    if (!has(results_file_name) && !has(runner::journal_file_name)) continue;
    const std::string id = entry.path().filename().string();
    try {
      Device device = read_run(entry.path() / results_file_name).device;
      device.winsys.clear();
      // Under any other name it is a copy that the user keeps.
      if (device.id == id) devices.push_back(std::move(device));
    } catch (const UserError&) {
      if (has(runner::journal_file_name)) devices.push_back({.id = id, .name = id});
    }
  }
  return devices;
}

Run unfinished(Run run) {
  run.notes = {"The run did not finish on this device: it is still going, was killed, or stopped before it got here."};
  return run;
}

}  // namespace

OutFolder::OutFolder(fs::path folder, const Run& request, const runner::DeviceChoice& choice, bool resume)
    : folder_(std::move(folder)),
      lock_(folder_),
      request_(request),
      earlier_devices_(those_chosen(devices_with_results_in(folder_), choice)) {
  std::vector<Run> shown;
  for (const auto& device : earlier_devices_) {
    set_aside(folder_of(device) / results_file_name);
    set_aside(folder_of(device) / junit_file_name);
    if (!resume) set_aside(folder_of(device) / runner::journal_file_name);
    shown.emplace_back(unfinished(request)).device = device;
    write_files(shown.back());
  }
  if (shown.empty())
    shown.emplace_back(unfinished(request)).device = {.id = "no-device", .name = "No device was found"};
  set_aside(page());
  write_html_report(shown, page());
}

OutFolder::~OutFolder() { discard_earlier_files(); }

void OutFolder::put_back() {
  for (const auto& device : earlier_devices_) put_back_files_in(folder_of(device));
  put_back_files_in(page().parent_path());
}

bool OutFolder::has_lost_a_device(const runner::Drivers& drivers) const {
  return !std::all_of(earlier_devices_.begin(), earlier_devices_.end(),
                      [&](const Device& device) { return is_present(device, drivers); });
}

void OutFolder::begin(std::span<const Run> planned, const runner::Drivers& drivers) {
  for (const auto& device : earlier_devices_) {
    if (std::any_of(planned.begin(), planned.end(), [&](const Run& run) { return run.device.id == device.id; }))
      continue;
    if (is_present(device, drivers)) {
      put_back_files_in(folder_of(device));
    } else {
      show_as_lost(device);
    }
  }
  discard_earlier_files();
  for (const auto& run : planned) write_files(runs_.emplace_back(unfinished(run)));
  write_html_report(runs_, page());
}

void OutFolder::save(const Run& run) {
  write_files(run);
  std::replace_if(
      runs_.begin(), runs_.end(), [&](const Run& planned) { return planned.device.id == run.device.id; }, run);
  write_html_report(runs_, page());
}

void OutFolder::show_as_lost(const Device& device) {
  Run& run = runs_.emplace_back(request_);
  run.device = device;
  run.notes = {"The device is gone, so it was not tested."};
  write_files(run);
  shows_a_lost_device_ = true;
  print_error("{}: the device is gone, so this folder now shows an incomplete run.\n",
              printable(folder_of(device).string()));
}

void OutFolder::set_aside(const fs::path& file) {
  std::error_code error;
  fs::remove(aside_name_of(file), error);  // what a killed run left
  // MinGW reports the renaming of a missing file as an I/O error.
  const bool exists = fs::exists(fs::symlink_status(file, error));
  if (exists) fs::rename(file, aside_name_of(file), error);
  if (exists && error) throw UserError(fmt::format("{}: cannot replace: {}", file.string(), error.message()));
  set_aside_.push_back(file);
}

void OutFolder::put_back_files_in(const fs::path& folder) {
  std::error_code ignored;
  const auto is_in_it = [&](const fs::path& file) { return file.parent_path() == folder; };
  for (const auto& file : set_aside_) {
    if (!is_in_it(file)) continue;
    fs::remove(file, ignored);
    fs::rename(aside_name_of(file), file, ignored);
  }
  std::erase_if(set_aside_, is_in_it);
}

void OutFolder::discard_earlier_files() {
  std::error_code ignored;
  for (const auto& file : set_aside_) fs::remove(aside_name_of(file), ignored);
  set_aside_.clear();
}

void OutFolder::write_files(const Run& run) const {
  write_run(run, folder_of(run.device) / results_file_name);
  write_junit(run, folder_of(run.device) / junit_file_name);
}

}  // namespace clgl::cli
