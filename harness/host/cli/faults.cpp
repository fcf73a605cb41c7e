#include <fmt/format.h>

#include "catalogue/faults.hpp"
#include "catalogue/json.hpp"
#include "cli/command.hpp"

namespace clgl::cli {
namespace {

ExitStatus print_faults(bool as_json) {
  Json listed = Json::array();
  for (const auto& fault : fault_catalogue()) {
    listed.push_back({{"name", fault.name}, {"description", fault.description}, {"legal", fault.legal}});
    if (!as_json) print_out("{:34} {}\n", fault.name, fault.description);
  }
  if (as_json) print_out("{}\n", json_text(listed, 2));
  return ExitStatus::as_expected;
}

}  // namespace

void add_faults(CLI::App& app, Commands& commands) {
  auto json = std::make_shared<bool>(false);
  auto* command = add_command(app, "faults", "List the faults that --fault can plant in the reference driver",
                              "clgl faults --json");
  command->add_flag("--json", *json, "Write JSON");
  commands.push_back({command, [json] { return print_faults(*json); }});
}

}  // namespace clgl::cli
