#pragma once

#include "runner/subject.hpp"

namespace clgl::runner {

// A registered driver that gave no device.
struct IdleDriver {
  enum class Cause {
    stale,      // the library that its .icd file names is not there
    failed,     // it died, or gave no platform
    no_device,  // it has a platform, for other hardware
  };

  std::string name;  // after its .icd file
  Cause cause;
};

// The OpenCL drivers of this machine. Each is listed, and later run, without the others, so that one that dies costs
// only its own devices. The subjects' environments are valid for as long as this lives.
class Drivers {
 public:
  // With `lasting_folder`, which the caller removes, the environments are valid for as long as that exists.
  explicit Drivers(Seconds patience = default_patience, const std::optional<fs::path>& lasting_folder = std::nullopt);

  // Not yet probed.
  const std::vector<Subject>& devices() const { return devices_; }
  // Why there may be fewer devices than the user expects, and what to do about it.
  const std::vector<std::string>& problems() const { return problems_; }
  bool any_died() const { return any_died_; }
  const std::vector<IdleDriver>& idle() const { return idle_; }

  // What the reference driver goes over unless told otherwise, if there is such a device.
  const Subject* default_base() const;
  // The reference driver over `base`, with a planted fault or none. Throws a UserError if it does not start.
  Subject reference_on(const Subject& base, const std::string& fault) const;

 private:
  Seconds patience_;
  ScratchFolder vendor_folders_;
  std::vector<Subject> devices_;
  std::vector<std::string> problems_;
  std::vector<IdleDriver> idle_;
  bool any_died_ = false;
};

// What puts the reference driver over `base` in any program, with the other drivers still in sight.
Environment reference_environment(const Subject& base, const std::string& fault);

// A real driver under the layer of faults.
Subject with_fault(Subject real, const std::string& fault);

}  // namespace clgl::runner
