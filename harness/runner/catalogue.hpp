#pragma once

#include "catalogue/test_spec.hpp"
#include "results/run.hpp"

namespace clgl {

enum class ListScope { this_system, every_system };

// Asks a worker, which loads no driver to answer.
Catalogue list_tests(ListScope scope = ListScope::this_system);

std::vector<std::string> suites_of(const Catalogue& tests);

// A name passes if it matches any filter, and no filter that starts with `!`.
bool passes_filters(std::span<const std::string> filters, std::string_view name);

// Throws a UserError for a suite that does not exist.
Catalogue select_tests(const Catalogue& tests, const Selection& selection);

}  // namespace clgl
