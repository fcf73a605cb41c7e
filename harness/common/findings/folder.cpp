#include "findings/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "base/error.hpp"
#include "findings/variables.hpp"

namespace clgl::findings {
namespace {

constexpr std::uintmax_t max_file_bytes = 64 << 20;

Tally* map_tally(const fs::path& file) {
  const int descriptor = open(file.c_str(), O_RDWR | O_CLOEXEC);
  void* const memory =
      descriptor < 0 ? MAP_FAILED : mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  const int error = errno;
  if (descriptor >= 0) close(descriptor);
  if (memory == MAP_FAILED) throw UserError(fmt::format("{}: {}", file.string(), std::strerror(error)));
  return static_cast<Tally*>(memory);
}

fs::path record_file(const fs::path& folder, std::size_t number) {
  return folder / fmt::format("finding-{}.json", number);
}

std::set<std::string> processes_with(const fs::path& folder, std::string_view prefix) {
  std::set<std::string> processes;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(prefix)) processes.insert(name.substr(prefix.size()));
  }
  return processes;
}

}  // namespace

void Folder::prepare(const fs::path& path, const DriverKnowledge& knowledge) {
  AppendFile(path / "tally").append(std::string(sizeof(Tally), '\0'));
  AppendFile(path / "knowledge.json").append(json_line(knowledge));
}

Folder::Folder(fs::path path) : path_(std::move(path)), tally_(map_tally(path_ / "tally")) {}

Folder::~Folder() { munmap(tally_, sizeof(Tally)); }

DriverKnowledge Folder::knowledge() const {
  return knowledge_from(read_file(path_ / "knowledge.json", max_file_bytes));
}

std::atomic<std::uint64_t>* Folder::add(const Record& record) const {
  const std::size_t number = tally_->distinct_findings++;
  if (number >= max_distinct_findings) return nullptr;
  AppendFile(record_file(path_, number)).append(json_line(record));
  return &tally_->counts.at(number);
}

std::vector<Record> Folder::records() const {
  std::vector<Record> all;
  for (std::size_t number = 0; number < max_distinct_findings; ++number) {
    const std::uint64_t count = tally_->counts.at(number);
    if (count == 0) continue;  // Its file is whole before it is counted.
    Record record = record_from(read_file(record_file(path_, number), max_file_bytes));
    const auto same = std::ranges::find(all, record.message, &Record::message);
    (same == all.end() ? all.emplace_back(std::move(record)) : *same).count += count;
  }
  return all;
}

void Folder::note_refused_context(std::string_view why) const {
  AppendFile(path_ / "refusals").append(on_one_line(why) + '\n');
}

std::string Folder::refused_context() const {
  const fs::path file = path_ / "refusals";
  const auto lines = nonempty_parts(fs::exists(file) ? read_file(file, max_file_bytes) : "", "\n");
  return lines.empty() ? "" : lines.back();
}

void Folder::note_layer_loaded() const { const AppendFile mark(path_ / fmt::format(CLGL_LAYER_LOADED "{}", getpid())); }

bool Folder::any_layer_loaded() const { return !processes_with(path_, CLGL_LAYER_LOADED).empty(); }

bool Folder::any_loader_without_layer() const {
  return !std::ranges::includes(processes_with(path_, CLGL_LAYER_LOADED), processes_with(path_, CLGL_LOADER_STARTED));
}

}  // namespace clgl::findings
