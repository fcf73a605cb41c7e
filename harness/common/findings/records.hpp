#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "catalogue/features.hpp"
#include "findings/severity.hpp"

namespace clgl::findings {

// One distinct finding: a line of --log.
struct Record {
  std::string id;
  Severity severity = Severity::error;
  std::string object;
  std::string message;
  std::string advice;
  std::vector<std::string> where;
  std::uint64_t count = 0;
};

// The readers throw std::exception.
std::string json_line(const Record& record);
Record record_from(std::string_view line);

// A fault that a quirk table records for a legal use.
struct Hazard {
  Feature feature;
  std::string driver;
  std::string reason;
};

// What the quirk tables say.
struct DriverKnowledge {
  std::vector<Hazard> hazards;
  std::vector<std::string> sharing_vendors;  // globs of those that share, whatever extensions they list
};

std::string json_line(const DriverKnowledge& knowledge);
DriverKnowledge knowledge_from(std::string_view line);

}  // namespace clgl::findings
