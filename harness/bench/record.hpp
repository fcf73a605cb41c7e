#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "catalogue/device.hpp"

namespace clgl::bench {

// One repetition. The times are for one iteration.
struct Timing {
  std::int64_t iterations = 0;
  double seconds = 0;
  double cpu_seconds = 0;
};

enum class State { measured, unsupported, failed, absent };
constexpr std::array<std::string_view, 4> names_of(State) { return {"measured", "unsupported", "failed", "absent"}; }

struct Result {
  std::string name;
  State state = State::measured;
  std::string reason;  // why it was not measured
  std::vector<Timing> timings;
  std::optional<double> aggregate_seconds;  // all that a file without its repetitions gives

  std::vector<double> samples() const;
  double median_seconds() const;
};

// What one benchmark file holds.
struct Record {
  fs::path source;
  std::map<std::string, std::string> context;
  std::vector<Result> results;

  // Empty for a key that the context lacks.
  std::string fact(const std::string& key) const;
  std::size_t count(State state) const;
};

// Both drivers' identities, and nothing that names the machine.
std::map<std::string, std::string> context_of(const Device& device);

// Each record's device id, or else its path, followed by as much as it takes to tell the records apart.
std::vector<std::string> titles_of(std::span<const Record> records);

}  // namespace clgl::bench
