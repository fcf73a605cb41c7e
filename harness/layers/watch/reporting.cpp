#include "watch/reporting.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <mutex>

#include "base/environment.hpp"
#include "findings/variables.hpp"
#include "khronos/values.hpp"
#include "watch/calls.hpp"
#include "watch/places.hpp"

namespace clgl::watch {
namespace {

using checks::Finding;
using Counter = std::atomic<std::uint64_t>;

// The program goes on whatever becomes of the folder.
template <class Action>
void saying_why_not(Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "clgl: this process's findings are not counted; has it outlived clgl? (%s)\n", error.what());
  }
}

void print(const findings::Record& record) {
  constexpr std::size_t frames_shown = 4;
  std::string text =
      fmt::format("clgl: {} [{}] {}\n", name_of(record.severity), record.id, on_one_line(record.message));
  for (std::size_t i = 0; i < std::min(record.where.size(), frames_shown); ++i) {
    text += fmt::format("    {} {}\n", i == 0 ? "at" : "from", on_one_line(record.where[i]));
  }
  text += fmt::format("    {}\n", record.advice);
  std::fputs(text.c_str(), stderr);
}

// A finding is new only if both its words and its place are, so that a loop over many objects gives one.
class Reporter {
 public:
  void report(const Finding& finding) {
    const checks::IdWords words = checks::words_of(finding.id);
    if (words.severity == findings::Severity::error) ++tally().errors;
    if (count_if_known(finding.message)) return;
    const checks::Place place = finding.place ? *finding.place : this_place();
    const std::scoped_lock lock(mutex_);
    if (by_place_.size() > findings::max_distinct_findings) return;
    const auto [entry, is_new] = by_place_.try_emplace({finding.id, place});
    if (is_new) {
      const findings::Record record{std::string(words.name),   words.severity,
                                    to_string(finding.object), finding.message,
                                    std::string(words.advice), frames_in_words(place)};
      print(record);
      if (folder()) saying_why_not([&, &counter = entry->second] { counter = folder()->add(record); });
      by_message_[finding.message] = entry->second;
    }
    if (entry->second) ++*entry->second;
  }

 private:
  bool count_if_known(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    const auto known = by_message_.find(message);
    if (known != by_message_.end() && known->second) ++*known->second;
    return known != by_message_.end();
  }

  std::mutex mutex_;
  std::map<std::string, Counter*> by_message_;
  std::map<std::pair<checks::Id, checks::Place>, Counter*> by_place_;
};

}  // namespace

const findings::Folder* folder() {
  static const findings::Folder* const opened = [] {
    const findings::Folder* result = nullptr;
    if (const auto path = environment_variable(CLGL_CHECK_FOLDER))
      saying_why_not([&] { result = new findings::Folder(*path); });
    return result;
  }();
  return opened;
}

findings::Tally& tally() {
  static findings::Tally& shared = folder() ? folder()->tally() : *new findings::Tally{};
  return shared;
}

const findings::DriverKnowledge& knowledge() {
  static const findings::DriverKnowledge* const known = [] {
    auto* result = new findings::DriverKnowledge;
    if (folder()) saying_why_not([&] { *result = folder()->knowledge(); });
    return result;
  }();
  return *known;
}

void report(const std::optional<Finding>& finding) {
  static Reporter& reporter = *new Reporter;
  if (finding) reporter.report(*finding);
}

void report_hazards(const Features& features, const checks::Object& object) {
  std::vector<std::string> sentences;
  for (const findings::Hazard& hazard : knowledge().hazards) {
    if (features.contains(hazard.feature)) sentences.push_back(fmt::format("On {}: {}", hazard.driver, hazard.reason));
  }
  if (!sentences.empty())
    report(Finding{checks::Id::fails_on_other_driver, object,
                   fmt::format("this is legal, but meets a known fault. {}", fmt::join(sentences, " "))});
}

std::optional<Finding> unless_consequence(std::optional<Finding> finding, const checks::Objects& objects) {
  const auto is_blamed_for_another = [&](const auto& object) {
    return object->blamed && object->blamed->id != finding->id;
  };
  return finding && std::ranges::any_of(objects, is_blamed_for_another) ? std::nullopt : std::move(finding);
}

std::optional<Finding> blaming(std::optional<Finding> finding, const checks::Objects& objects) {
  if (!finding) return finding;
  const auto earlier = std::ranges::find_if(objects, [](const auto& object) { return object->blamed.has_value(); });
  std::optional<Finding> cause = earlier != objects.end() ? (*earlier)->blamed : finding;
  const bool counts = unless_consequence(std::move(finding), objects).has_value();
  for (const auto& object : objects) {
    if (!object->blamed) object->blamed = cause;
  }
  return counts ? std::move(cause) : std::nullopt;
}

Finding unexplained_refusal(cl_int code, const checks::Object& object, std::string_view remark) {
  const std::string subject = to_string(object);
  return {checks::Id::refused_by_driver, object,
          fmt::format("{} gave {}{}{}, {}", current_call(), khronos::cl_value_name(khronos::error_code, code),
                      subject.empty() ? "" : " for ", subject, remark)};
}

}  // namespace clgl::watch
