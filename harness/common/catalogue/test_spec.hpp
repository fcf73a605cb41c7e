#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "catalogue/needs.hpp"
#include "catalogue/test_name.hpp"

namespace clgl {

// What a test declares, and so what is known of it before it runs.
struct TestSpec {
  std::string name;  // made of the parts and the window system
  TestParts parts;
  std::string suite;
  std::optional<Winsys> winsys;
  std::optional<RouteName> route;   // of a test that shares
  std::vector<std::string> covers;  // requirements that it fails a driver for
  std::vector<std::string> cites;   // requirements that it bears on without proving them
  std::vector<Need> needs;
  std::chrono::seconds time_limit{60};
  bool observes = false;  // records what happens, and cannot fail
  bool isolated = false;  // has a process to itself, whose exit counts

  // The tests that share nothing go with the suite of cl_khr_gl_sharing, which rests on them.
  RouteName route_or_default() const { return route.value_or(RouteName::gl_sharing); }

  std::vector<std::string> requirements() const {
    auto all = covers;
    all.insert(all.end(), cites.begin(), cites.end());
    return all;
  }
};

using Catalogue = std::vector<TestSpec>;

}  // namespace clgl
