#pragma once

#include "runner/choice.hpp"

// Which of the devices that have files in an output folder a new command is about.
namespace clgl::cli {

// As the choice will be made among the real devices, but before any driver is loaded.
std::vector<Device> those_chosen(std::vector<Device> devices, const runner::DeviceChoice& choice);

bool is_present(const Device& device, const runner::Drivers& drivers);

}  // namespace clgl::cli
