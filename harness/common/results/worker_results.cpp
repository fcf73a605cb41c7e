#include "results/worker_results.hpp"

namespace clgl {
namespace {

constexpr const char* worker_family = "Worker";

}  // namespace

TestSpec worker_result_spec(WorkerStage stage, std::optional<Winsys> winsys) {
  const TestParts parts{worker_family, stage == WorkerStage::start ? "Starts" : "EndsCleanly"};
  return {.name = parts.name(winsys), .parts = parts, .suite = "run", .winsys = winsys};
}

bool is_worker_result(const TestResult& result) { return result.parts.family == worker_family; }

Catalogue with_worker_results(Catalogue tests) {
  for (const auto stage : {WorkerStage::start, WorkerStage::end}) {
    tests.push_back(worker_result_spec(stage, std::nullopt));
    for (const Winsys winsys : every_winsys) tests.push_back(worker_result_spec(stage, winsys));
  }
  return tests;
}

TestSpec probe_spec(Passage passage) {
  const auto [route, winsys] = passage;
  const TestParts parts = TestParts{"Probe", "Shares"}.by(route);
  const std::string suite(route == RouteName::gl_sharing ? "properties" : name_of(route));
  return {.name = parts.name(winsys), .parts = parts, .suite = suite, .winsys = winsys, .route = route};
}

bool is_probe_result(const TestResult& result) {
  return result.winsys && result.name == probe_spec({result.route_or_default(), *result.winsys}).name;
}

TestResult probe_result(Passage passage) {
  const TestSpec test = probe_spec(passage);
  return {.name = test.name, .parts = test.parts, .suite = test.suite, .winsys = test.winsys, .route = test.route};
}

}  // namespace clgl
