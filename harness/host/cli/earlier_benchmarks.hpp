#pragma once

#include "runner/choice.hpp"

namespace clgl::cli {

// Renames the benchmark files of the devices that `clgl bench` may take to bench.json.earlier, where no reader looks.
// So if it is killed, or a device is gone, old times do not pass for new ones.
class EarlierBenchmarks {
 public:
  EarlierBenchmarks(fs::path out, const runner::DeviceChoice& choice);

  // For the devices that are there but are not to be measured, as after wrong usage.
  void put_back_all_but(std::span<const runner::Subject> measured, const runner::Drivers& drivers) const;
  // Once the device has a new file.
  void discard(const Device& device) const;

 private:
  fs::path file_of(const Device& device) const;
  fs::path aside_file_of(const Device& device) const { return file_of(device) += ".earlier"; }

  fs::path out_;
  std::vector<Device> devices_;
};

}  // namespace clgl::cli
