#include "recording/recording_file.hpp"

#include <map>
#include <set>

#include "catalogue/json.hpp"

namespace clgl::recording {

void to_json(Json& json, const Expression& expression) {
  json = Json::array();
  for (const auto& piece : expression.pieces) std::visit([&](const auto& each) { json.push_back(each); }, piece);
}

void from_json(const Json& json, Expression& expression) {
  for (const auto& piece : json) {
    if (piece.is_string()) {
      expression.pieces.emplace_back(piece.get<std::string>());
    } else {
      expression.pieces.emplace_back(piece.get<Id>());
    }
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variable, kind, type, stem, initial, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, kind, thread, routine, code, function, arguments, by_address, returned,
                                   outputs, bound, demand, codes, held, compares_data, obstacle)

namespace {

constexpr std::uintmax_t longest_recording = 256 << 20;

std::string line_for(std::size_t number, const Step& step) {
  Json line{{"number", number}, {"step", step}};
  if (step.result) line["result"] = *step.result;
  if (step.status) line["status"] = *step.status;
  return json_text(line) + '\n';
}

Step step_in(const Json& line) {
  Step step = line.at("step");
  if (line.contains("result")) step.result = line["result"].get<Id>();
  if (line.contains("status")) step.status = line["status"].get<std::int32_t>();
  return step;
}

}  // namespace

Id Writer::declare(Variable variable) {
  file_.append(json_text({{"variable", variable}}) + '\n');
  recording_.variables.push_back(std::move(variable));
  return Id{recording_.variables.size() - 1};
}

std::size_t Writer::add(Step step) {
  recording_.steps.emplace_back();
  replace(recording_.steps.size() - 1, std::move(step));
  return recording_.steps.size() - 1;
}

void Writer::replace(std::size_t number, Step step) {
  file_.append(line_for(number, step));
  recording_.steps.at(number) = std::move(step);
}

void Writer::end_at_failure() {
  recording_.failed = true;
  file_.append(json_text({{"failed", true}}) + '\n');
}

void Writer::cut_short(std::string_view reason) {
  recording_.cut_short = reason;
  file_.append(json_text({{"cut_short", reason}}) + '\n');
}

Recording read_recording(const fs::path& file) {
  Recording recording;
  std::map<std::size_t, Step> steps;
  std::vector<std::size_t> ended;
  std::set<std::size_t> in_progress;
  for (const auto& text : nonempty_parts(read_file(file, longest_recording), "\n")) {
    const auto line = Json::parse(text, nullptr, false);  // a crash can cut the last line short
    if (line.contains("variable")) recording.variables.push_back(line["variable"]);
    if (line.contains("failed")) recording.failed = true;
    if (line.contains("cut_short")) recording.cut_short = line["cut_short"];
    if (!line.contains("step")) continue;
    const std::size_t number = line.at("number");
    const auto [entry, is_new] = steps.insert_or_assign(number, step_in(line));
    const int thread = entry->second.thread;
    if (entry->second.returned && (is_new || in_progress.erase(number) > 0)) ended.push_back(number);
    if (entry->second.returned) continue;
    for (const std::size_t other : in_progress) {
      if (thread != main_thread && steps[other].thread != main_thread && steps[other].thread != thread)
        recording.threads_overlapped = true;
    }
    in_progress.insert(number);
  }
  // A driver's exception can leave a call, and what its thread does next is only the unwinding.
  for (const std::size_t open : in_progress)
    std::erase_if(ended, [&](std::size_t later) { return later > open && steps[later].thread == steps[open].thread; });
  ended.insert(ended.end(), in_progress.begin(), in_progress.end());
  for (const std::size_t number : ended) recording.steps.push_back(std::move(steps[number]));
  return recording;
}

}  // namespace clgl::recording
