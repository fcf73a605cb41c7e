#pragma once

#include "base/files.hpp"
#include "catalogue/json.hpp"
#include "results/calls.hpp"

namespace clgl {

void to_json(Json& json, const CallList& list);
void from_json(const Json& json, CallList& list);

// Writes each call to a folder as it begins and as it returns, so that it survives a crash or a hang. Only the last few
// thousand are kept. It takes no lock.
class CallLog {
 public:
  explicit CallLog(fs::path folder);

  // Gives the number by which returned() knows the call.
  std::size_t began(const Call& call);
  void returned(std::size_t number, const Call& call);
  void failed();

 private:
  fs::path folder_;
  std::optional<AppendFile> file_;
  std::size_t count_ = 0;
};

CallList read_call_log(const fs::path& folder);

}  // namespace clgl
