#include "runner/drivers.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "catalogue/faults.hpp"
#include "catalogue/proofs.hpp"
#include "runner/device_id.hpp"
#include "runner/driver_advice.hpp"
#include "runner/parallel.hpp"

namespace clgl::runner {
namespace {

constexpr const char* vendors_variable = "OCL_ICD_VENDORS";
constexpr const char* layers_variable = "OPENCL_LAYERS";

struct Listing {
  std::string source;
  Environment environment;
  Reply reply;
};

// One for each ICD file, in a folder of its own, since that is the setting that each loader understands.
// Where drivers are not registered by such files, there is one for them all.
std::vector<Listing> separate_drivers(const fs::path& scratch) {
  std::vector<fs::path> files;
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(vendors_folder(), no_folder)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  if (files.empty() || environment_variable("OCL_ICD_FILENAMES") || os_name() != "linux")
    return {{"the OpenCL loader"}};
  std::sort(files.begin(), files.end());

  std::vector<Listing> listings;
  for (const auto& file : files) {
    const fs::path folder = scratch / std::to_string(listings.size());
    make_folder(folder);
    fs::create_symlink(fs::absolute(file), folder / file.filename());
    listings.push_back({file.string(), {{vendors_variable, folder.string() + '/'}}});
  }
  return listings;
}

IdleDriver idle_driver(const Listing& listing) {
  using Cause = IdleDriver::Cause;
  const std::string name = listing.environment.empty() ? "" : slug(fs::path(listing.source).stem().string());
  IdleDriver driver{name.empty() ? "opencl" : name, Cause::failed};
  if (!listing.reply.ending.job_done) return driver;
  if (!listing.reply.all<protocol::DeviceFound>().empty()) {
    driver.cause = Cause::no_device;
  } else if (names_a_missing_library(listing.source)) {
    driver.cause = Cause::stale;
  }
  return driver;
}

FaultInfo fault_named(const std::string& name) {
  for (const auto& fault : fault_catalogue()) {
    if (fault.name == name) return fault;
  }
  for (const auto& proof : proofs()) {
    if (proof.fault == name) return {name};
  }
  throw UserError(fmt::format("there is no fault \"{}\"; `clgl faults` and `clgl coverage --proven` list them", name));
}

// The first layer is the one nearest to the driver.
Environment layer_environment(std::vector<std::string> layers, const std::string& fault) {
  Environment environment;
  if (!fault.empty()) {
    environment = fault_named(fault).environment;
    environment["CLGL_REFERENCE_FAULT"] = fault;
    layers.push_back(module_path("clgl-faults").string());
  }
  if (layers.front().find(path_list_separator()) != std::string::npos) {
    throw UserError(fmt::format("{} cannot name {}, since \"{}\" separates its entries; move clgl to another folder",
                                layers_variable, layers.front(), path_list_separator()));
  }
  if (const auto users = environment_variable(layers_variable)) layers.push_back(*users);
  environment[layers_variable] = fmt::to_string(fmt::join(layers, path_list_separator()));
  return environment;
}

}  // namespace

Drivers::Drivers(Seconds patience, const std::optional<fs::path>& lasting_folder) : patience_(patience) {
  auto listings = separate_drivers(lasting_folder.value_or(vendor_folders_.path()));
  in_parallel(listings.size(), listings.size(), [&](std::size_t i) {
    listings[i].reply = ask({.task = protocol::Task::list_devices}, listings[i].environment, patience);
  });

  std::set<std::string> ids;
  for (const auto& listing : listings) {
    const auto& ending = listing.reply.ending;
    const std::size_t devices_before = devices_.size();
    if (!ending.job_done) {
      any_died_ = true;
      problems_.push_back(fmt::format("{} died while its devices were being listed: {}\n{}", listing.source,
                                      ending.message, trimmed(ending.details)));
    } else if (listing.reply.events.empty()) {
      problems_.push_back(listing.environment.empty() ? why_no_platform_at_all(patience)
                                                      : why_no_platform(listing.source, patience));
    }
    for (const auto& missing : listing.reply.all<protocol::LoaderMissing>())
      append_if_new(problems_, why_no_loader(missing.cause));
    for (auto& [device, address, exists] : listing.reply.all<protocol::DeviceFound>()) {
      const auto no_cache = cache_problem(device);
      if (no_cache) append_if_new(problems_, *no_cache);
      if (!exists) {
        if (!no_cache) problems_.push_back(why_no_device(device));
        continue;
      }
      device.id = *ids.insert(make_device_id(device, ids)).first;
      devices_.push_back({device, address, listing.environment});
    }
    if (devices_.size() == devices_before || !ending.job_done) idle_.push_back(idle_driver(listing));
  }
}

const Subject* Drivers::default_base() const {
  const auto first = [this](auto suits) -> const Subject* {
    const auto found =
        std::find_if(devices_.begin(), devices_.end(), [&](const Subject& subject) { return suits(subject.device); });
    return found != devices_.end() ? &*found : nullptr;
  };
  const Subject* pocl = first([](const Device& device) { return device.id.starts_with("pocl-"); });
  return pocl != nullptr ? pocl
                         : first([](const Device& device) { return !device.gpu && !device.advertises_sharing(); });
}

Subject Drivers::reference_on(const Subject& base, const std::string& fault) const {
  Environment environment = reference_environment(base, fault);
  environment.insert(base.environment.begin(), base.environment.end());
  const auto reply = ask({.task = protocol::Task::list_devices}, environment, patience_);
  const auto found = reply.all<protocol::DeviceFound>();
  if (found.empty() || !found.front().exists) {
    throw UserError(fmt::format("the reference driver did not start over {}: {}\n{}", base.device.id,
                                reply.ending.message, reply.ending.details));
  }
  Subject subject{found.front().device, found.front().address, environment};
  if (subject.device.platform == base.device.platform) {
    const std::string layer = module_path("clgl-reference").string();
    throw UserError(fmt::format(
        "the reference driver did not load from {}: {}", layer,
        load_error(layer, patience_).value_or("the OpenCL loader does not load layers. ocl-icd does from 2.3.0 on")));
  }
  subject.fault = fault;
  subject.device.base = base.device.id;
  subject.device.id =
      &base == default_base() ? std::string(reference_id) : fmt::format("{}-{}", reference_id, base.device.id);
  return subject;
}

Environment reference_environment(const Subject& base, const std::string& fault) {
  Environment environment = layer_environment({module_path("clgl-reference").string()}, fault);
  environment.insert({{"CLGL_REFERENCE_PLATFORM", base.device.platform},
                      {"CLGL_REFERENCE_PLATFORM_VERSION", base.device.platform_version},
                      {"CLGL_REFERENCE_DEVICE", std::to_string(base.address.device)}});
  return environment;
}

Subject with_fault(Subject real, const std::string& fault) {
  for (const auto& [name, value] : layer_environment({}, fault)) real.environment[name] = value;
  real.environment["CLGL_FAULT_PLATFORM"] = real.device.platform;
  real.fault = fault;
  return real;
}

}  // namespace clgl::runner
