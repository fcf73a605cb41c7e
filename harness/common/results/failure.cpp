#include "results/failure.hpp"

#include <algorithm>

namespace clgl {
namespace {

// "CALL gave CODE[, expected CODES]" is the one wording whose parts are certain.
Failure failure_in_line(const std::string& line) {
  Failure failure{.message = line};
  const auto halves = split(first_line(line), ", expected ");
  const auto answer = split(halves.front(), " gave ");
  if (answer.size() == 2 && answer.front().starts_with("cl")) {
    failure.call = answer.front();
    failure.got = answer.back();
    failure.expected = halves.size() == 2 ? halves.back() : "CL_SUCCESS";
    failure.kind = halves.size() != 2            ? FailureKind::refused
                   : failure.got == "CL_SUCCESS" ? FailureKind::accepted
                                                 : FailureKind::wrong_code;
  }
  return failure;
}

}  // namespace

Outcome Failure::outcome() const {
  if (kind == FailureKind::crash) return Outcome::crash;
  return kind == FailureKind::timeout ? Outcome::timeout : Outcome::fail;
}

std::vector<Incident> incidents_in(std::span<const Failure> failures) {
  std::vector<Incident> incidents;
  for (const Failure& failure : failures) {
    const bool checks_a_code = failure.kind == FailureKind::accepted || failure.kind == FailureKind::wrong_code;
    if (!checks_a_code && !incidents.empty() && incidents.back().front().kind == FailureKind::accepted &&
        incidents.back().front().repetition == failure.repetition) {
      incidents.back() = {incidents.back().data(), incidents.back().size() + 1};
    } else {
      incidents.emplace_back(&failure, 1);
    }
  }
  return incidents;
}

const Failure& decisive_in(Incident incident) {
  return incident.back().outcome() != Outcome::fail ? incident.back() : incident.front();
}

std::vector<Failure> failures_in_message(Outcome outcome, const std::string& message, std::string_view details) {
  if (outcome == Outcome::crash) return {{FailureKind::crash, message}};
  if (outcome == Outcome::timeout) return {{FailureKind::timeout, message}};

  const auto lines = split(message, "\n");
  const auto places = split(details, "\n");
  const auto is_a_place = [](const std::string& line) { return line.starts_with("at "); };
  const std::size_t count = std::find_if_not(places.begin(), places.end(), is_a_place) - places.begin();
  // One failure can have several lines, such as a build log.
  if (count != lines.size()) return {failure_in_line(message)};

  std::vector<Failure> failures;
  for (std::size_t i = 0; i < count; ++i) failures.emplace_back(failure_in_line(lines[i])).place = places[i].substr(3);
  return failures;
}

}  // namespace clgl
