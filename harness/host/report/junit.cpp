#include "report/junit.hpp"

#include <fmt/ranges.h>

#include <pugixml.hpp>
#include <sstream>

#include "report/commands.hpp"
#include "report/wording.hpp"

namespace clgl {
namespace {

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name).set_value(clean_text(value).c_str());
}

void add_property(pugi::xml_node properties, std::string_view name, std::string_view value) {
  if (value.empty()) return;
  auto property = properties.append_child("property");
  set_attribute(property, "name", name);
  set_attribute(property, "value", value);
}

// Jenkins shows the attribute and GitLab the text, so the text repeats the attribute.
pugi::xml_node add_finding(pugi::xml_node test_case, const char* element, std::string_view headline,
                           std::string_view more = {}) {
  auto node = test_case.append_child(element);
  set_attribute(node, "message", headline);
  node.text().set(
      clean_text(more.starts_with(headline) ? more : trimmed(fmt::format("{}\n{}", headline, more))).c_str());
  return node;
}

std::string evidence(const Run& run, const TestResult& test) {
  std::vector<std::string> lines{failures_in_words(test), second_try(test), test.hint};
  for (const auto& id : requirements_at_stake(test)) lines.push_back(requirement_in_words(id));
  if (test.quirk) lines.insert(lines.end(), {test.quirk->location, test.quirk->link});
  lines.push_back(lone_rerun(run, test, "clgl"));
  if (may_need_earlier_tests(test))
    lines.insert(lines.end(), {"With the tests that ran before it:", whole_rerun(run, "clgl")});
  lines.push_back(test.details);
  std::erase(lines, "");
  return fmt::to_string(fmt::join(lines, "\n"));
}

void add_status(pugi::xml_node test_case, const Run& run, const TestResult& test) {
  const std::string cause(first_line(failures_in_words(test)));
  const std::string reason = test.quirk ? test.quirk->reason : "";
  const auto add_red = [&](const char* element, const std::string& headline, std::string_view type) {
    set_attribute(add_finding(test_case, element, headline, evidence(run, test)), "type", type);
  };
  switch (shown_status(test)) {
    case Status::passed: return;
    case Status::observed:
      test_case.append_child("system-out").text().set(clean_text("observed: " + test.message).c_str());
      return;
    case Status::skipped: add_finding(test_case, "skipped", test.quirk ? group_title(test) : test.message); return;
    case Status::unexpected:
      return add_red(test.outcome == Outcome::fail ? "failure" : "error", cause, name_of(test.outcome));
    case Status::flaky: return add_red("failure", "flaky: " + cause, "flaky");
    case Status::fixed: return add_red("failure", "fixed, but still listed as failing: " + reason, "fixed");
    case Status::known:
      // JUnit has no expected failure, and a pass would hide it.
      add_finding(test_case, "skipped",
                  (test.verdict == Verdict::flaky ? "known flaky failure: " : "known failure: ") + reason,
                  evidence(run, test));
  }
}

pugi::xml_node add_test_case(pugi::xml_node suite, std::string_view name, double seconds) {
  auto test_case = suite.append_child("testcase");
  set_attribute(test_case, "classname", suite.attribute("name").value());
  set_attribute(test_case, "name", name);
  set_attribute(test_case, "time", fmt::format("{:.3f}", seconds));
  return test_case;
}

pugi::xml_node add_suite(pugi::xml_node root, const Run& run, std::string_view name) {
  auto suite = root.append_child("testsuite");
  set_attribute(suite, "name", fmt::format("{}.{}", run.device.id, name));
  if (!run.started.empty()) set_attribute(suite, "timestamp", run.started);
  auto properties = suite.append_child("properties");
  add_property(properties, "device", run.device.name);
  add_property(properties, "driver_version", run.device.driver_version);
  add_property(properties, "os", run.os);
  add_property(properties, "label", run.label);
  add_property(properties, "fault", run.fault);
  if (run.repeat > 1) add_property(properties, "repeat", fmt::to_string(run.repeat));
  for (const auto& [winsys, info] : run.device.winsys) {
    add_property(properties, fmt::format("sharing.{}", name_of(winsys)), sharing_state(info.by(RouteName::gl_sharing)));
    for (const auto& [route, found] : info.other_routes)
      add_property(properties, fmt::format("{}.{}", name_of(route), name_of(winsys)), sharing_state(found));
  }
  return suite;
}

void add_totals(pugi::xml_node node) {
  const auto total = [&](const char* query) { return pugi::xpath_query(query).evaluate_number(node); };
  set_attribute(node, "tests", fmt::to_string(total("count(descendant::testcase)")));
  set_attribute(node, "failures", fmt::to_string(total("count(descendant::failure)")));
  set_attribute(node, "errors", fmt::to_string(total("count(descendant::error)")));
  set_attribute(node, "skipped", fmt::to_string(total("count(descendant::skipped)")));
  set_attribute(node, "time", fmt::format("{:.3f}", total("sum(descendant::testcase/@time)")));
}

}  // namespace

void write_junit(const Run& run, const fs::path& file) {
  pugi::xml_document document;
  auto root = document.append_child("testsuites");
  set_attribute(root, "name", run.device.id);
  std::map<std::string, pugi::xml_node> suites;
  for (const auto& test : run.tests) {
    auto& suite = suites[test.suite];
    if (!suite) suite = add_suite(root, run, test.suite);
    add_status(add_test_case(suite, test.name, test.seconds), run, test);
  }
  // Without this, a run that stopped early would look green.
  if (!run.complete) {
    add_finding(add_test_case(add_suite(root, run, "run"), "Run.Completes", 0), "error", "The run is incomplete.",
                fmt::to_string(fmt::join(run.notes, "\n")));
  }
  for (const auto& suite : root.children()) add_totals(suite);
  add_totals(root);
  std::ostringstream text;
  document.save(text, " ");
  write_file(file, text.str());
}

}  // namespace clgl
