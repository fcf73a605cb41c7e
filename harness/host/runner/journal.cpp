#include "runner/journal.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "results/json.hpp"

namespace clgl::runner {
namespace {

constexpr std::uintmax_t longest_journal = 1 << 30;

// All that two halves of a run must have in common, under the words that a refusal uses.
Json identity_of(const Run& run) {
  const Device& device = run.device;
  Json identity{{"clgl version", run.clgl_version},
                {"system", run.os},
                {"device", device.id},
                {"device name", device.name},
                {"platform version", device.platform_version},
                {"driver version", device.driver_version},
                {"list of extensions", std::set(device.extensions.begin(), device.extensions.end())},
                {"ICD loader", device.loader},
                {"base device", device.base},
                {"--label", run.label},
                {"--fault", run.fault},
                {"--gl-device", run.gl_device},
                {"--repeat", run.repeat},
                {"selection", run.selection}};
  for (const auto& [winsys, gl] : device.winsys) {
    const auto name = name_of(winsys);
    identity[fmt::format("sharing on {}", name)] = name_of(gl.sharing);
    for (const auto& [route, found] : gl.other_routes)
      identity["sharing on " + Passage{route, winsys}.in_words()] = name_of(found.sharing);
    identity[fmt::format("GL device on {}", name)] = gl.gl_device;
    identity[fmt::format("GL driver on {}", name)] = trimmed(fmt::format("{} {}", gl.gl_renderer, gl.gl_version));
  }
  return identity;
}

void require_same_identity(const fs::path& file, const std::string& first_line, const Run& run) {
  const Json before = Json::parse(first_line, nullptr, false);
  // Through text, which is where bytes that are not UTF-8 change.
  const Json now = Json::parse(json_text(identity_of(run)));
  if (before == now) return;
  if (!before.contains("clgl version")) {
    throw UserError(fmt::format("{}: is damaged, or of another clgl version; leave out --resume", file.string()));
  }
  std::string differences;
  for (const auto& [what, value] : now.items()) {
    if (!before.contains(what) || before[what] == value) continue;
    differences += value.is_array()
                       ? fmt::format("  {} has changed\n", what)
                       : fmt::format("  {} was {}, and is now {}\n", what, json_text(before[what]), json_text(value));
  }
  throw UserError(fmt::format("{}: is the journal of another run:\n{}Put that back as it was, or leave out --resume.",
                              file.string(), differences));
}

bool has_journal(const fs::path& file) {
  std::error_code unreadable;
  return fs::exists(file, unreadable);
}

EarlierAttempt open_journal(const fs::path& file, const Run& run, bool resume) {
  if (resume && has_journal(file)) return read_journal(file, run);
  write_file(file, json_text(identity_of(run)));
  return {};
}

}  // namespace

EarlierAttempt read_journal(const fs::path& file, const Run& run) {
  if (!has_journal(file)) return {};
  const auto lines = nonempty_parts(read_file(file, longest_journal), "\n");
  require_same_identity(file, lines.empty() ? "" : lines.front(), run);
  EarlierAttempt earlier;
  for (const auto& line : lines) {
    // A power cut can leave half a line. Its test then counts as cut short, or as not begun.
    const auto entry = Json::parse(line, nullptr, false);
    if (entry.contains("began")) earlier.cut_short.insert(entry["began"].get<std::string>());
    if (entry.contains("stopped")) earlier.cut_short.clear();
    if (entry.contains("ended")) {
      const TestResult result = entry["ended"];
      earlier.cut_short.extract(result.name);  // only one, since other workers may have the same test
      earlier.ended[result.name].push_back(result);
    }
    if (entry.contains("settled")) {
      const TestResult result = entry["settled"];
      earlier.cut_short.erase(result.name);
      earlier.settled[result.name] = result;
    }
  }
  return earlier;
}

Journal::Journal(const fs::path& file, const Run& run, bool resume)
    : earlier_(open_journal(file, run, resume)), file_(file) {}

void Journal::began(const std::string& test) {
  append("began", test);
  file_.sync();
}

void Journal::ended(const TestResult& result) { append("ended", result); }

void Journal::settled(const TestResult& result) { append("settled", result); }

void Journal::stopped() { append("stopped", true); }

// The line end comes first, to close a line that was cut short.
void Journal::append(const char* kind, const Json& content) {
  const std::lock_guard lock(appending_);
  file_.append('\n' + json_text({{kind, content}}));
}

}  // namespace clgl::runner
