#include "report/page_data.hpp"

#include <set>
#include <unordered_map>

#include "base/lists.hpp"
#include "catalogue/json.hpp"
#include "catalogue/requirements.hpp"
#include "report/call_text.hpp"
#include "report/commands.hpp"
#include "report/pictures.hpp"
#include "report/test_table.hpp"
#include "report/wording.hpp"
#include "results/cause.hpp"
#include "results/worker_results.hpp"

namespace clgl {
namespace {

std::string fit_for_the_page(std::string_view text) {
  constexpr std::size_t longest_text = 16 << 10;
  return clean_text(text.substr(0, longest_text)) + (text.size() > longest_text ? "\n(cut short)" : "");
}

// Each failure with the rule that it broke, the main one first.
Json describe_failures(const TestResult& result) {
  Json failures = Json::array();
  const auto add = [&](const Failure& failure) {
    const Json described{{"message", fit_for_the_page(failure.message)},
                         {"rule", broken_requirement(result, failure)},
                         {"isKnown", failure.known}};
    if (!contains(failures, described)) failures.push_back(described);
  };
  add(result.main_failure());
  for (const auto& failure : result.failures) add(failure);
  return failures;
}

// What a run says of a test. Most results say the same as many others, so each is stored once.
class Findings {
 public:
  explicit Findings(std::span<const Run> runs) {
    // Scenes go in first, so that thousands of mismatches cannot crowd them out.
    for (const auto& run : runs) {
      for (const auto& test : run.tests) {
        for (const auto& picture : test.pictures) {
          if (picture.role == "scene") scenes_[picture.file] = pictures_.add(picture.file);
        }
      }
    }
  }

  std::size_t add(const Run& run, const TestResult& result) {
    const bool is_plain = result.pictures.empty() && result.details.empty() && result.hint.empty() && !result.quirk &&
                          !result.alone && !is_failure(result.outcome) && result.verdict == Verdict::ok;
    if (!is_plain) return add(describe(run, result));
    const auto [known, is_new] = plain_.try_emplace({result.outcome, result.message});
    if (is_new) known->second = add(describe(run, result));
    return known->second;
  }

  const Json& all() const { return all_; }
  std::vector<std::string> picture_urls() const { return pictures_.data_urls(); }

 private:
  std::size_t add(Json finding) {
    const auto [place, is_new] = places_.try_emplace(json_text(finding), all_.size());
    if (is_new) all_.push_back(std::move(finding));
    return place->second;
  }

  Json describe(const Run& run, const TestResult& result) {
    Json finding = Json::object();
    const auto set_text = [&](const char* key, std::string_view text) {
      if (!text.empty()) finding[key] = fit_for_the_page(text);
    };
    set_text("status", name_of(shown_status(result)));
    set_text("outcome", name_of(result.outcome));
    set_text("group", group_title(result));
    set_text("message", failures_in_words(result));
    set_text("details", result.details);
    set_text("hint", result.hint);
    set_text("secondTry", second_try(result));
    if (result.quirk) {
      set_text("reason", result.quirk->reason);
      set_text("link", result.quirk->link);
      set_text("entry", result.quirk->location);
    }
    for (const auto& call : all_calls(result)) finding["calls"].push_back(clean_text(call));
    if (is_worker_result(result)) finding["isOfNoTest"] = true;  // no filter selects it, so no command reruns it
    if (const auto harm = harm_of(result)) {
      set_text("harm", name_of(*harm));
      if (const auto rerun = rerun_prefix(run, result, "clgl"); rerun != rerun_prefix(run, "clgl"))
        set_text("rerun", rerun);
      set_text("cause", cause_of(result));
      finding["failures"] = describe_failures(result);
    }
    for (const auto& [role, file] : result.pictures) {
      const auto place = role == "scene" ? scenes_.at(file) : pictures_.add(file);
      finding["pictures"].push_back(Json::array({role, place ? Json(*place) : Json()}));
    }
    return finding;
  }

  Json all_ = Json::array();
  std::unordered_map<std::string, std::size_t> places_;
  std::map<std::pair<Outcome, std::string_view>, std::size_t> plain_;  // a short cut for passes and skips
  PictureStore pictures_;
  std::map<fs::path, std::optional<std::size_t>> scenes_;
};

Json describe_requirement(const std::string& id) {
  const auto* requirement = find_requirement(id);
  if (requirement == nullptr) return Json::object();
  return {{"text", requirement->text},
          {"strength", name_of(requirement->strength)},
          {"source", requirement->source},
          {"link", requirement->link}};
}

Json describe_runs(std::span<const Run> runs) {
  const auto titles = short_titles(runs);
  Json described = Json::array();
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    auto notes = caveats(run);
    for (auto& note : notes) note = fit_for_the_page(note);
    described.push_back({{"names", link_names(run)},
                         {"device", slug(run.device.id)},
                         {"title", clean_text(titles[i])},
                         {"caveats", notes},
                         {"isWhole", run.complete && run.selection == Selection{}},
                         {"rerun", clean_text(rerun_prefix(run, "clgl"))}});
  }
  return described;
}

Json describe_histories(std::span<const History> histories, std::span<const TestRow> rows) {
  Json described = Json::object();
  if (histories.empty()) return described;
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < rows.size(); ++i) places[rows[i].first->name] = i;
  for (const auto& history : histories) {
    for (const auto& cause : history.causes) {
      Json& tests = described[clean_text(cause.title)];
      for (const auto& name : cause.tests) tests.push_back(places.at(name));
    }
  }
  return described;
}

}  // namespace

std::string page_data(std::span<const Run> runs, std::span<const History> histories) {
  Findings findings(runs);
  const auto rows = tests_side_by_side(pointers_to(runs));
  Json data{{"runs", describe_runs(runs)},
            {"harms", names_of(Harm{})},
            {"histories", describe_histories(histories, rows)},
            {"tests", Json::array()},
            {"requirements", Json::object()}};
  std::set<std::string> rules;
  for (const auto& [test, results] : rows) {
    Json& row = data["tests"].emplace_back(Json::array());
    row.push_back(test->name);
    row.push_back(Json::array({test->parts.family, test->parts.behaviour, test->parts.test_case,
                               test->winsys ? name_of(*test->winsys) : "", name_of(test->route_or_default())}));
    row.push_back(test->suite);
    row.push_back(test->requirements);
    rules.insert(test->requirements.begin(), test->requirements.end());
    for (std::size_t i = 0; i < results.size(); ++i) {
      const TestResult* result = results[i];
      row.push_back(result != nullptr ? Json(findings.add(runs[i], *result)) : Json());
      if (result == nullptr) continue;
      for (const auto& failure : result->failures) rules.insert(broken_requirement(*result, failure));
    }
  }
  rules.erase("");
  for (const auto& id : rules) data["requirements"][id] = describe_requirement(id);
  data["findings"] = findings.all();
  data["pictures"] = findings.picture_urls();

  // With no `<` in it, no text can end the element.
  std::string safe;
  for (const char c : json_text(data)) {
    if (c == '<') {
      safe += "\\u003c";
    } else {
      safe += c;
    }
  }
  return safe;
}

}  // namespace clgl
