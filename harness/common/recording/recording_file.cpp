#include "recording/recording_file.hpp"

#include <map>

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
  std::map<std::size_t, Step> in_progress;
  std::map<std::size_t, std::size_t> places;
  for (const auto& text : nonempty_parts(read_file(file, longest_recording), "\n")) {
    const auto line = Json::parse(text, nullptr, false);  // a crash can cut the last line short
    if (line.contains("variable")) recording.variables.push_back(line["variable"]);
    if (line.contains("failed")) recording.failed = true;
    if (line.contains("cut_short")) recording.cut_short = line["cut_short"];
    if (!line.contains("step")) continue;
    const std::size_t number = line.at("number");
    Step step = step_in(line);
    if (!step.returned) {
      in_progress[number] = std::move(step);
      continue;
    }
    in_progress.erase(number);
    const auto [place, is_new] = places.try_emplace(number, recording.steps.size());
    if (is_new) recording.steps.emplace_back();
    recording.steps[place->second] = std::move(step);
  }
  for (auto& [number, step] : in_progress) recording.steps.push_back(std::move(step));
  return recording;
}

}  // namespace clgl::recording
