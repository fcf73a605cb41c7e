#include "runner/sharing_probe.hpp"

#include <fmt/format.h>

#include "runner/display.hpp"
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

  // Only the worker can say that there is no GL. One that dies before it has looked is broken.
  Attempt attempt{.info = {.sharing = Sharing::broken}, .gl_device = gl_device, .failure = reply.ending};
  for (const auto& found : reply.all<protocol::GlFound>()) {
    attempt.info = found.info;
    attempt.info.sharing = subject.device.advertises_sharing() ? Sharing::broken : Sharing::absent;
    attempt.other_devices = found.other_devices;
  }
  attempt.info.gl_device = gl_device.name;
  attempt.info.detail = reply.ending.message;
  for (const auto& probed : reply.all<protocol::Probed>()) {
    if (probed.sharing == Sharing::unadvertised && !reply.ending.job_done) {
      attempt.info.sharing = Sharing::broken;  // it wrapped a buffer, and died in using it
      break;
    }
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
  const auto other_devices = first.other_devices;
  for (const auto& gl_device : other_devices) {
    Attempt other = attempt_on(subject, winsys, gl_device, patience);
    if (!suits(other)) continue;
    const auto is_same_renderer = [&] { return other.info.gl_renderer == first.info.gl_renderer; };
    // What works now, and may be the same device, may have failed a moment ago by chance.
    if (first.info.sharing == Sharing::no_gl || (wanted.empty() && is_same_renderer())) {
      if (first = attempt_on(subject, winsys, {"default"}, patience); suits(first)) return first;
    }
    // EGL lists its devices, and two cards may have one name. PRIME is a wish, and GLX ignores one that it cannot meet.
    if (winsys != Winsys::glx || !is_same_renderer()) return other;
    if (!wanted.empty()) return first;
  }
  if (wanted.empty() || first.info.gl_renderer.empty()) return first;
  return {
      {.detail = fmt::format("no GL device matches \"{}\"; the default one is {}", wanted, first.info.gl_renderer)}};
}

}  // namespace

void probe_sharing(Subject& subject, std::span<const Winsys> window_systems, const std::string& gl_device,
                   Seconds patience) {
  hold_display(patience);
  std::vector<Attempt> attempts(window_systems.size());
  in_parallel(attempts.size(), attempts.size(),
              [&](std::size_t i) { attempts[i] = find_pairing(subject, window_systems[i], gl_device, patience); });
  const bool any_shares =
      std::any_of(attempts.begin(), attempts.end(), [](const Attempt& attempt) { return attempt.info.shares(); });
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    // A driver that shares without saying so has the feature, so it answers for the other window systems too.
    if (any_shares && attempts[i].info.sharing == Sharing::absent)
      attempts[i].info.sharing = attempts[i].failure.outcome == Outcome::fail ? Sharing::refused : Sharing::broken;
    subject.device.winsys[window_systems[i]] = attempts[i].info;
    subject.gl_environment[window_systems[i]] = attempts[i].gl_device.environment;
    if (attempts[i].info.sharing == Sharing::broken)
      subject.broken_probes[{RouteName::gl_sharing, window_systems[i]}] = attempts[i].failure;
  }
}

void probe_routes(Subject& subject, std::span<const RouteName> routes, Seconds patience) {
  std::vector<Passage> passages;
  for (auto& [winsys, gl] : subject.device.winsys) {
    for (const RouteName route : routes) {
      if (route == RouteName::gl_sharing || gl.sharing == Sharing::no_gl || !Passage{route, winsys}.exists()) continue;
      gl.other_routes[route] = {Sharing::absent, fmt::format("the driver does not list {}", extension_of(route))};
      if (subject.device.advertises_sharing(route)) passages.push_back({route, winsys});
    }
  }
  std::vector<Reply> replies(passages.size());
  in_parallel(passages.size(), passages.size(), [&](std::size_t i) {
    auto job = subject.job(protocol::Task::probe_sharing);
    job.winsys = {passages[i].winsys};
    job.route = passages[i].route;
    replies[i] = ask(job, subject.environment_for(passages[i].winsys), patience);
  });
  for (std::size_t i = 0; i < passages.size(); ++i) {
    RouteInfo& found = subject.device.winsys.at(passages[i].winsys).other_routes.at(passages[i].route);
    found = {Sharing::broken, replies[i].ending.message};
    for (const auto& probed : replies[i].all<protocol::Probed>()) found = {probed.sharing, probed.detail};
    if (found.sharing == Sharing::broken) subject.broken_probes[passages[i]] = replies[i].ending;
  }
}

std::optional<std::string> why_dead(const Subject& subject, Seconds patience) {
  const Ending ending = ask(subject.job(protocol::Task::check_health), subject.environment, patience).ending;
  if (ending.job_done) return std::nullopt;
  return fmt::format("{}\n{}", ending.message, trimmed(ending.details));
}

}  // namespace clgl::runner
