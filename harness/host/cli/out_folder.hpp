#pragma once

#include <span>

#include "results/run.hpp"
#include "runner/choice.hpp"
#include "runner/folder_lock.hpp"

namespace clgl::cli {

// The --out folder of one `clgl run`. From the moment that this is made, the page and the files of each device that
// the run may take show an incomplete run, so that however it dies, no earlier result passes for its own.
class OutFolder {
 public:
  // `request` is a run without a device. With `resume` the journals stay.
  OutFolder(fs::path folder, const Run& request, const runner::DeviceChoice& choice, bool resume);
  OutFolder(const OutFolder&) = delete;
  OutFolder& operator=(const OutFolder&) = delete;
  ~OutFolder();

  // After wrong usage: leaves each file as it was found.
  void put_back();
  // Whether a device that had results here, and that the run may take, is gone.
  bool has_lost_a_device(const runner::Drivers& drivers) const;

  // The devices are known: `planned` has a run without tests for each. The earlier files are now given up.
  void begin(std::span<const Run> planned, const runner::Drivers& drivers);
  // After begin(): whether the folder shows an incomplete run for a device that is gone.
  bool shows_a_lost_device() const { return shows_a_lost_device_; }
  // Writes the device's files, and the page with all devices so far.
  void save(const Run& run);

  // After begin(): those that the page shows.
  std::span<const Run> runs() const { return runs_; }
  fs::path page() const { return folder_ / "report.html"; }
  fs::path folder_of(const Device& device) const { return folder_ / device.id; }

 private:
  void show_as_lost(const Device& device);
  void set_aside(const fs::path& file);
  void put_back_files_in(const fs::path& folder);
  void discard_earlier_files();
  void write_files(const Run& run) const;

  fs::path folder_;
  runner::FolderLock lock_;
  Run request_;
  std::vector<Device> earlier_devices_;
  std::vector<fs::path> set_aside_;
  std::vector<Run> runs_;
  bool shows_a_lost_device_ = false;
};

}  // namespace clgl::cli
