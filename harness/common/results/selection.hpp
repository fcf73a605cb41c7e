#pragma once

#include "catalogue/test_spec.hpp"

namespace clgl {

struct Shard {
  int index = 1;  // from 1
  int count = 1;

  bool operator==(const Shard&) const = default;
};

// Which tests a run was asked for. Empty means all.
struct Selection {
  std::vector<std::string> filters;
  std::vector<std::string> suites;
  std::vector<Winsys> winsys;
  std::vector<RouteName> routes;
  Shard shard;

  bool operator==(const Selection&) const = default;
};

std::vector<std::string> suites_of(const Catalogue& tests);
std::vector<RouteName> routes_of(const Catalogue& tests);

// A test passes if it matches any filter, and no filter that starts with `!`. A filter that begins as a requirement's
// id does, such as TEX-22 or TEX-2?, is matched against the test's requirements.
bool passes_filters(std::span<const std::string> filters, std::string_view name,
                    std::span<const std::string> requirements = {});

// Throws a UserError for a suite that does not exist.
Catalogue select_tests(const Catalogue& tests, const Selection& selection);

}  // namespace clgl
