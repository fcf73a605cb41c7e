#pragma once

#include <atomic>

#include "base/files.hpp"
#include "findings/records.hpp"

namespace clgl::findings {

inline constexpr std::size_t max_distinct_findings = 1000;

// A thread takes one for the length of a call. Each has a cache line to itself.
struct alignas(64) CallSlot {
  std::atomic<bool> taken;
  std::array<char, 63> call;
};

// In a file that all the processes map, so that it survives any way in which they end. It starts as zeros.
struct Tally {
  std::atomic<std::uint64_t> contexts;
  std::atomic<std::uint64_t> sharing_contexts;
  std::atomic<std::uint64_t> contexts_that_cannot_share;  // for their device
  std::atomic<std::uint64_t> shared_objects;
  std::atomic<std::uint64_t> acquires;
  std::atomic<std::uint64_t> errors;  // also those beyond the limit
  std::atomic<std::size_t> distinct_findings;
  std::array<std::atomic<std::uint64_t>, max_distinct_findings> counts;
  std::array<CallSlot, 256> calls;
};

// The folder through which the processes of a watched program report. Each function throws a UserError.
class Folder {
 public:
  // Fills an empty folder.
  static void prepare(const fs::path& path, const DriverKnowledge& knowledge);

  explicit Folder(fs::path path);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  Tally& tally() const { return *tally_; }
  DriverKnowledge knowledge() const;

  // Gives the finding's counter, which is at 0, or null once there are too many.
  std::atomic<std::uint64_t>* add(const Record& record) const;
  // With their counts. What several processes found is one.
  std::vector<Record> records() const;

  // The last one counts.
  void note_refused_context(std::string_view why) const;
  std::string refused_context() const;

  void note_layer_loaded() const;
  bool any_layer_loaded() const;
  bool any_loader_without_layer() const;

 private:
  fs::path path_;
  Tally* tally_;
};

}  // namespace clgl::findings
