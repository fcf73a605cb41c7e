#include "results/call_log.hpp"

#include <fmt/format.h>

#include <map>

namespace clgl {
namespace {

// The log takes turns between two files.
constexpr std::size_t calls_in_a_file = 2000;
constexpr std::uintmax_t longest_log_file = 64 << 20;

fs::path log_file(const fs::path& folder, std::size_t turn) { return folder / fmt::format("calls-{}.jsonl", turn % 2); }

Json call_to_json(const Call& call) {
  Json json{{"thread", call.thread}, {"function", call.function}, {"arguments", Json::array()}};
  for (const auto& [name, value] : call.arguments) json["arguments"].push_back(Json::array({name, value}));
  if (call.result) json["result"] = *call.result;
  return json;
}

Call call_from_json(const Json& json) {
  Call call{json.at("thread"), json.at("function")};
  for (const auto& argument : json.at("arguments")) call.arguments.push_back({argument.at(0), argument.at(1)});
  if (json.contains("result")) call.result = json["result"].get<std::string>();
  return call;
}

}  // namespace

void to_json(Json& json, const CallList& list) {
  json = {{"left_out", list.left_out}, {"before_failure", list.before_failure}, {"list", Json::array()}};
  for (const auto& call : list.calls) json["list"].push_back(call_to_json(call));
}

void from_json(const Json& json, CallList& list) {
  list = {.left_out = json.at("left_out")};
  for (const auto& call : json.at("list")) list.calls.push_back(call_from_json(call));
  list.before_failure = std::min(json.at("before_failure").get<std::size_t>(), list.calls.size());
}

CallLog::CallLog(fs::path folder) : folder_(std::move(folder)) { file_.emplace(log_file(folder_, 0)); }

std::size_t CallLog::began(const Call& call) {
  if (count_ > 0 && count_ % calls_in_a_file == 0) {
    fs::remove(log_file(folder_, count_ / calls_in_a_file));
    file_.emplace(log_file(folder_, count_ / calls_in_a_file));
  }
  file_->append(json_text({{"began", count_}, {"call", call_to_json(call)}}) + '\n');
  return count_++;
}

void CallLog::returned(std::size_t number, const Call& call) {
  file_->append(json_text({{"returned", number}, {"call", call_to_json(call)}}) + '\n');
}

void CallLog::failed() { file_->append(json_text({{"failed", count_}}) + '\n'); }

CallList read_call_log(const fs::path& folder) {
  std::map<std::size_t, Call> calls;
  std::size_t first_kept = SIZE_MAX;
  std::size_t first_failure = SIZE_MAX;
  for (const auto& file : {log_file(folder, 0), log_file(folder, 1)}) {
    if (!fs::exists(file)) continue;
    for (const auto& line : nonempty_parts(read_file(file, longest_log_file), "\n")) {
      const auto entry = Json::parse(line, nullptr, false);  // a crash can cut the last line short
      if (entry.contains("failed")) first_failure = std::min(first_failure, entry["failed"].get<std::size_t>());
      if (entry.contains("returned")) calls[entry["returned"]] = call_from_json(entry["call"]);
      if (entry.contains("began")) {
        first_kept = std::min(first_kept, entry["began"].get<std::size_t>());
        calls.try_emplace(entry["began"], call_from_json(entry["call"]));
      }
    }
  }
  CallList list{.left_out = calls.empty() ? 0 : first_kept};
  for (auto& [number, call] : calls) {
    if (number < first_kept) continue;
    list.calls.push_back(std::move(call));
    list.before_failure += number < first_failure ? 1 : 0;
  }
  return list;
}

}  // namespace clgl
