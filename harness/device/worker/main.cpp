#include <fmt/format.h>

#include "cl/devices.hpp"
#include "cl/loader.hpp"
#include "fixture/describe.hpp"
#include "fixture/probe.hpp"
#include "worker/standalone.hpp"
#include "worker/supervisor.hpp"
#include "worker/test_run.hpp"

namespace clgl::worker {
namespace {

void tell_tests(std::span<const Winsys> window_systems) {
  protocol::TestsListed listed;
  for (auto& test : declared_tests(window_systems)) listed.tests.push_back(std::move(test.spec));
  tell(listed);
}

void tell_devices() {
  try {
    cl::loader_library();
  } catch (const std::runtime_error& error) {
    return tell(protocol::LoaderMissing{error.what()});
  }
  const auto platforms = cl::platforms();
  for (std::size_t p = 0; p < platforms.size(); ++p) {
    const auto devices = cl::devices_of(platforms[p]);
    if (devices.empty()) tell(protocol::DeviceFound{describe(platforms[p]), {p, 0}, false});
    for (std::size_t d = 0; d < devices.size(); ++d) tell(protocol::DeviceFound{describe(devices[d]), {p, d}});
  }
}

void tell_sharing(Session& session, Passage passage) {
  const Winsys winsys = passage.winsys;
  try {
    session.gl(winsys);
  } catch (const gl::ContextError& error) {
    tell(protocol::GlFound{{}, gl::other_devices(winsys)});
    tell(protocol::Probed{Sharing::no_gl, error.what()});
    return;
  }
  tell(protocol::GlFound{describe_current_gl(), gl::other_devices(winsys)});
  const auto tell_found = [](const RouteInfo& found) { tell(protocol::Probed{found.sharing, found.detail}); };
  passage.route == RouteName::gl_sharing ? probe_sharing(session, winsys, tell_found)
                                         : tell_found(probe_route(session, passage));
}

void check_health(Session& session) {
  session.plain();
  if (!session.is_healthy()) throw std::runtime_error("bytes do not come back from a buffer");
}

int run_job(const protocol::Job& job) {
  Session session(job.device, job.address.platform, job.address.device);
  try {
    switch (job.task) {
      case protocol::Task::list_tests: tell_tests(job.winsys); break;
      case protocol::Task::list_devices: tell_devices(); break;
      case protocol::Task::load_library: cl::Library{job.library}; break;
      case protocol::Task::probe_sharing: tell_sharing(session, {job.route, job.winsys.at(0)}); break;
      case protocol::Task::check_health: check_health(session); break;
      case protocol::Task::run_tests: run_supervised_tests(job, session); break;
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    std::_Exit(1);
  }
  tell(protocol::Done{});
  return 0;
}

}  // namespace
}  // namespace clgl::worker

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (argc == 2 && std::string_view(argv[1]) == clgl::protocol::supervised_flag)
    return clgl::worker::run_job(clgl::worker::accept_job());
  if (argc == 1) return clgl::worker::run_standalone();
  fmt::print(stderr, "This takes GoogleTest's flags only. CLGL_DEVICE chooses the device.\n");
  return 2;
}
