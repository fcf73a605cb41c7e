#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "catalogue/device.hpp"
#include "results/benchmark.hpp"

namespace clgl::bench {

// Why a benchmark counts as failed if its file has NaN, an infinity, null, zero or less for a time.
inline constexpr std::string_view unusable_time = "a time is not a positive number";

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
