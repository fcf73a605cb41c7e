#include "runner/journal.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "results/json.hpp"

namespace clgl::runner {
namespace {

constexpr std::uintmax_t longest_journal = 1 << 30;

Json identity_of(const Run& run) {
  return {{"device", run.device.id},
          {"driver_version", run.device.driver_version},
          {"fault", run.fault},
          {"selection", run.selection}};
}

EarlierAttempt read_journal(const fs::path& file, const Run& run) {
  const auto lines = nonempty_parts(read_file(file, longest_journal), "\n");
  if (lines.empty() || lines.front() != json_text(identity_of(run))) {
    throw UserError(fmt::format(
        "{}: is the journal of another driver or other options; repeat those, or leave out --resume", file.string()));
  }
  EarlierAttempt earlier;
  for (const auto& line : lines) {
    // A power cut can leave half a line. Its test then counts as cut short, or as not begun.
    const auto entry = Json::parse(line, nullptr, false);
    if (entry.contains("began")) earlier.cut_short.insert(entry["began"].get<std::string>());
    if (entry.contains("stopped")) earlier.cut_short.clear();
    if (entry.contains("ended")) {
      const TestResult result = entry["ended"];
      earlier.cut_short.erase(result.name);
      earlier.results[result.name] = result;
    }
  }
  return earlier;
}

EarlierAttempt open_journal(const fs::path& file, const Run& run, bool resume) {
  std::error_code unreadable;
  if (resume && fs::exists(file, unreadable)) return read_journal(file, run);
  write_file(file, json_text(identity_of(run)));
  return {};
}

}  // namespace

Journal::Journal(const fs::path& file, const Run& run, bool resume)
    : earlier_(open_journal(file, run, resume)), file_(file) {}

void Journal::began(const std::string& test) {
  append("began", test);
  file_.sync();
}

void Journal::ended(const TestResult& result) { append("ended", result); }

void Journal::stopped() { append("stopped", true); }

// The line end comes first, to close a line that was cut short.
void Journal::append(const char* kind, const Json& content) {
  const std::lock_guard lock(appending_);
  file_.append('\n' + json_text({{kind, content}}));
}

}  // namespace clgl::runner
