#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>

#include "base/lists.hpp"
#include "cli/output.hpp"
#include "cli/watched_program.hpp"
#include "findings/folder.hpp"
#include "findings/variables.hpp"
#include "quirks/hazards.hpp"

namespace clgl::cli {
namespace {

using findings::Record;
using findings::Severity;

// The variables are lists, with no way to quote a space or a colon.
std::string listable_module(std::string_view name, const fs::path& scratch) {
  const fs::path module = module_path(name);
  if (!fs::exists(module)) throw UserError(module.string() + " is missing, so the program cannot be watched");
  if (module.string().find_first_of(" :") == std::string::npos) return module.string();
  fs::create_symlink(module, scratch / module.filename());
  return (scratch / module.filename()).string();
}

std::string appended(const std::optional<std::string>& list, const std::string& item) {
  return list ? *list + ':' + item : item;
}

// The layer comes last and so nearest to the program. The library comes last too, so that another preloaded one, such
// as a tracer, finds it as the next and does not loop through it.
void add_watching(Environment& changes, const fs::path& scratch, bool preloads) {
  changes[CLGL_CHECK_FOLDER] = scratch.string();
  const auto layers =
      changes.contains("OPENCL_LAYERS") ? changes["OPENCL_LAYERS"] : environment_variable("OPENCL_LAYERS");
  changes["OPENCL_LAYERS"] = changes[CLGL_CHECK_LAYERS] = appended(layers, listable_module("clgl-check", scratch));
  if (!preloads) return;
  changes["LD_PRELOAD"] = appended(environment_variable("LD_PRELOAD"), listable_module("clgl-preload", scratch));
  // Otherwise a program that was built with AddressSanitizer refuses to start after a preloaded library.
  changes["ASAN_OPTIONS"] = appended(environment_variable("ASAN_OPTIONS"), "verify_asan_link_order=0");
}

void write_log(const fs::path& file, const std::vector<Record>& records) {
  if (file.empty()) return;
  std::ofstream log(file, std::ios::binary);  // in place, since it may be a pipe or /dev/stdout
  for (const Record& record : records) log << json_line(record);
  log.close();
  if (!log) throw UserError(fmt::format("{}: cannot write the log: {}", file.string(), std::strerror(errno)));
}

void print_ending(int status, const findings::Tally& tally) {
  std::vector<std::string> calls;
  for (const findings::CallSlot& slot : tally.calls) {
    if (slot.taken) append_if_new(calls, printable({slot.call.data(), strnlen(slot.call.data(), slot.call.size())}));
  }
  const int signal = status - 128;
  const bool crashed = contains(std::array{SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE}, signal);
  if (status == 0 || (calls.empty() && !crashed)) return;
  const std::string how =
      crashed ? fmt::format("crashed ({})", strsignal(signal)) : fmt::format("ended with status {}", status);
  if (calls.empty())
    return print_error(
        "clgl: the program {} outside the OpenCL and GL calls that clgl watches. If it runs without clgl, try "
        "--no-preload.\n",
        how);
  print_error("clgl: the program {} in {}\n", how, fmt::join(calls, " or "));
}

std::string why_nothing_was_shared(const findings::Folder& folder, DriverUnderProgram driver) {
  const findings::Tally& tally = folder.tally();
  if (!folder.any_layer_loaded()) return " The program made no OpenCL call that clgl could see.";
  const std::string refusal = folder.refused_context();
  std::string why =
      refusal.empty() ? "" : fmt::format(" The driver refused the GL properties: {}.", printable(refusal));
  if (tally.contexts_that_cannot_share == 0 && refusal.empty()) return why;
  if (refusal.empty()) why = " The program chose a device that cannot share.";
  if (driver == DriverUnderProgram::reference) return why + " Try --hide-other-platforms.";
  return driver == DriverUnderProgram::machines_own ? why + " `clgl devices` shows what shares." : why;
}

void print_closing_lines(const findings::Folder& folder, const std::vector<Record>& records,
                         DriverUnderProgram driver) {
  const findings::Tally& tally = folder.tally();
  for (const Record& record : records) {
    print_error("clgl: [{}] {}{}\n", record.id, count_of(record.count, "time"),
                record.where.empty() ? "" : ", first at " + on_one_line(record.where.front()));
  }
  if (tally.distinct_findings > findings::max_distinct_findings)
    print_error("clgl: only the first {} distinct findings were kept\n", findings::max_distinct_findings);
  if (folder.any_loader_without_layer()) {
    print_error(
        "clgl: NOT CHECKED: the program used an OpenCL loader that did not load clgl's layers{}. That needs ocl-icd "
        "2.3 or "
        "a recent loader from Khronos, and OPENCL_LAYERS as clgl set it.\n",
        driver == DriverUnderProgram::machines_own ? "" : ", so it ran on the machine's own drivers");
  }
  const auto errors = static_cast<std::size_t>(std::ranges::count(records, Severity::error, &Record::severity));
  print_error("clgl: {} ({} sharing), {}, {}; {}, {}.{}\n", count_of(tally.contexts, "OpenCL context"),
              tally.sharing_contexts.load(), count_of(tally.shared_objects, "shared object"),
              count_of(tally.acquires, "acquire"), count_of(errors, "error"),
              count_of(records.size() - errors, "portability finding"),
              tally.shared_objects > 0 ? "" : " Nothing was ever shared." + why_nothing_was_shared(folder, driver));
}

}  // namespace

ExitStatus run_watched(const CommandLine& program, Environment changes, const WatchOptions& options,
                       DriverUnderProgram driver) {
  const ScratchFolder scratch;
  const fs::path path = fs::absolute(scratch.path());
  findings::Folder::prepare(path, driver_knowledge(load_chosen_tables(options.quirks)));
  const findings::Folder folder(path);
  add_watching(changes, path, !options.no_preload);
  if (!fs::is_fifo(options.log)) write_log(options.log, {});  // A bad name is refused before the program runs.

  const int status = run_in_foreground(program, changes);
  const bool never_started =
      (status == status_if_not_found || status == status_if_not_runnable) && !folder.any_layer_loaded();
  if (never_started) return static_cast<ExitStatus>(status);
  const auto records = folder.records();
  print_ending(status, folder.tally());
  print_closing_lines(folder, records, driver);
  write_log(options.log, records);
  if (status != 0 || !options.strict) return static_cast<ExitStatus>(status);
  if (folder.tally().errors > 0) return ExitStatus::unexpected;
  const bool was_checked = folder.tally().shared_objects > 0 && !folder.any_loader_without_layer();
  return was_checked ? ExitStatus::as_expected : ExitStatus::nothing_ran;
}

}  // namespace clgl::cli
