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

// A name passes if it matches any filter, and no filter that starts with `!`.
bool passes_filters(std::span<const std::string> filters, std::string_view name);

// Throws a UserError for a suite that does not exist.
Catalogue select_tests(const Catalogue& tests, const Selection& selection);

}  // namespace clgl
