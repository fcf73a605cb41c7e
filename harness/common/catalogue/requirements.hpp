#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalogue/needs.hpp"

namespace clgl {

enum class Strength { must, may };
constexpr std::array<std::string_view, 2> names_of(Strength) { return {"must", "may"}; }

// A postponed row is of an extension that the suite does not cover yet, and counts in no total.
enum class RequirementScope { current, postponed };
constexpr std::array<std::string_view, 2> names_of(RequirementScope) { return {"current", "postponed"}; }

// A row of suites/requirements.tsv.
struct Requirement {
  std::string id;
  std::string area;
  std::vector<Need> needs;
  Strength strength = Strength::must;
  std::string source;
  std::string text;
  bool answered_by_loader = false;  // the ICD loader replies before any driver sees the call
  std::string gap;                  // why no test has checked it on a device
  RequirementScope scope = RequirementScope::current;
  std::string unproven;  // why no planted fault proves it, where `gap` and the loader are not the reason
  std::string link;      // to its section of the specification

  // It follows from the text without being stated.
  bool is_inferred() const { return source.find("(inferred)") != std::string::npos; }
};

std::span<const Requirement> requirements();
const Requirement* find_requirement(std::string_view id);

}  // namespace clgl
