#include "runner/sharing_probe.hpp"

#include <fmt/format.h>

#include "runner/parallel.hpp"

namespace clgl::runner {
namespace {

struct Attempt {
  WinsysInfo info;
  GlDevice gl_device;
  Ending failure;  // if it is broken
  std::vector<GlDevice> other_devices;
};

Attempt attempt_on(const Subject& subject, Winsys winsys, const GlDevice& gl_device, Seconds patience) {
  auto job = subject.job(protocol::Task::probe_sharing);
  job.winsys = {winsys};
  Environment environment = gl_device.environment;
  environment.insert(subject.environment.begin(), subject.environment.end());
  const Reply reply = ask(job, environment, patience);

  Attempt attempt{.gl_device = gl_device, .failure = reply.ending};
  for (const auto& found : reply.all<protocol::GlFound>()) {
    attempt.info = found.info;
    attempt.info.sharing = subject.device.advertises_sharing() ? Sharing::broken : Sharing::absent;
    attempt.other_devices = found.other_devices;
  }
  attempt.info.gl_device = gl_device.name;
  attempt.info.detail = reply.ending.message;
  for (const auto& probed : reply.all<protocol::Probed>()) {
    attempt.info.sharing = probed.sharing;
    attempt.info.detail = probed.detail;
    attempt.failure = {Outcome::fail, probed.detail};
  }
  return attempt;
}

Attempt find_pairing(const Subject& subject, Winsys winsys, const std::string& wanted, Seconds patience) {
  const auto suits = [&](const Attempt& attempt) {
    if (wanted.empty()) return attempt.info.shares();
    return contains_any_case(attempt.gl_device.name, wanted) || contains_any_case(attempt.info.gl_renderer, wanted);
  };
  Attempt first = attempt_on(subject, winsys, {"default"}, patience);
  // A crash is the driver's fault on any GL device, and another device that works must not hide it.
  const bool worth_searching =
      (subject.device.gpu || subject.device.advertises_sharing()) && first.info.sharing != Sharing::broken;
  if (suits(first) || (wanted.empty() && !worth_searching)) return first;
  for (const auto& gl_device : first.other_devices) {
    if (Attempt other = attempt_on(subject, winsys, gl_device, patience); suits(other)) return other;
  }
  if (wanted.empty() || first.info.sharing == Sharing::no_gl) return first;
  return {
      {.detail = fmt::format("no GL device matches \"{}\"; the default one is {}", wanted, first.info.gl_renderer)}};
}

}  // namespace

void probe_sharing(Subject& subject, std::span<const Winsys> window_systems, const std::string& gl_device,
                   Seconds patience) {
  std::vector<Attempt> attempts(window_systems.size());
  in_parallel(attempts.size(), attempts.size(),
              [&](std::size_t i) { attempts[i] = find_pairing(subject, window_systems[i], gl_device, patience); });
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    subject.device.winsys[window_systems[i]] = attempts[i].info;
    subject.gl_environment[window_systems[i]] = attempts[i].gl_device.environment;
    if (attempts[i].info.sharing == Sharing::broken) subject.broken_probes[window_systems[i]] = attempts[i].failure;
  }
  // A driver that shares without saying so has the feature, so where it declines it refuses.
  for (auto& [winsys, info] : subject.device.winsys) {
    if (info.sharing == Sharing::absent && subject.device.shares()) info.sharing = Sharing::refused;
  }
}

std::optional<std::string> why_dead(const Subject& subject, Seconds patience) {
  const Ending ending = ask(subject.job(protocol::Task::check_health), subject.environment, patience).ending;
  if (ending.job_done) return std::nullopt;
  return fmt::format("{}\n{}", ending.message, trimmed(ending.details));
}

}  // namespace clgl::runner
