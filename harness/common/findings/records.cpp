#include "findings/records.hpp"

#include "catalogue/json.hpp"

namespace clgl::findings {

std::string json_line(const Record& record) {
  const Json json = {{"id", record.id},         {"severity", name_of(record.severity)},
                     {"object", record.object}, {"message", record.message},
                     {"advice", record.advice}, {"where", record.where},
                     {"count", record.count}};
  return json_text(json) + '\n';
}

Record record_from(std::string_view line) {
  const Json json = Json::parse(line);
  return {json.at("id"),     enum_from_name<Severity>(json.at("severity")),
          json.at("object"), json.at("message"),
          json.at("advice"), json.at("where"),
          json.at("count")};
}

std::string json_line(const DriverKnowledge& knowledge) {
  Json hazards = Json::array();
  for (const Hazard& hazard : knowledge.hazards) {
    hazards.push_back({{"feature", name_of(hazard.feature)}, {"driver", hazard.driver}, {"reason", hazard.reason}});
  }
  return json_text({{"hazards", hazards}, {"sharing_vendors", knowledge.sharing_vendors}}) + '\n';
}

DriverKnowledge knowledge_from(std::string_view line) {
  const Json json = Json::parse(line);
  DriverKnowledge knowledge{.sharing_vendors = json.at("sharing_vendors")};
  for (const Json& hazard : json.at("hazards")) {
    knowledge.hazards.push_back(
        {enum_from_name<Feature>(hazard.at("feature")), hazard.at("driver"), hazard.at("reason")});
  }
  return knowledge;
}

}  // namespace clgl::findings
