#pragma once

#include "runner/worker.hpp"

namespace clgl::runner {

// A device to test, and how a worker reaches it.
struct Subject {
  Device device;
  protocol::DeviceAddress address;
  Environment environment;
  std::map<Winsys, Environment> gl_environment;  // selects the GL device that pairs with it
  std::map<Passage, Ending> broken_probes;
  std::string fault;  // that is planted in it

  protocol::Job job(protocol::Task task) const { return {.task = task, .address = address, .device = device}; }

  Environment environment_for(std::optional<Winsys> winsys) const {
    Environment all = winsys && gl_environment.contains(*winsys) ? gl_environment.at(*winsys) : Environment{};
    all.insert(environment.begin(), environment.end());
    return all;
  }
};

}  // namespace clgl::runner
