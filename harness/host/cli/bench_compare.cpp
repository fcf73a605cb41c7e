#include "cli/bench_compare.hpp"

#include <fmt/format.h>

#include "bench/files.hpp"
#include "cli/output.hpp"
#include "report/comparison.hpp"
#include "report/history_formats.hpp"
#include "report/wording.hpp"
#include "results/json_file.hpp"
#include "results/selection.hpp"

namespace clgl::cli {
namespace {

using Records = std::vector<bench::Record>;

ExitStatus judge_by_threshold(std::span<const bench::Comparison> comparisons, bool allow_missing) {
  using bench::Change;
  std::size_t tested = 0;
  std::size_t undecided = 0;
  for (const auto& each : comparisons) {
    if (each.count(Change::slower) + each.newly_failed() + (allow_missing ? 0 : each.lost()) > 0)
      return ExitStatus::unexpected;
    tested += each.count(Change::same) + each.count(Change::faster);
    undecided += each.undecided();
  }
  if (tested > 0 && undecided == 0) return ExitStatus::as_expected;
  print_error("{} be tested against the threshold.\n",
              tested == 0 ? "No benchmark could" : count_of(undecided, "benchmark") + " could not");
  return ExitStatus::nothing_ran;
}

Records filtered_records(const bench::Input& input, std::span<const std::string> filters) {
  auto records = input.records();
  for (auto& record : records)
    std::erase_if(record.results, [&](const bench::Result& each) { return !passes_filters(filters, each.name); });
  return records;
}

}  // namespace

BenchmarksCompared::BenchmarksCompared(std::span<const bench::Input> inputs, const CompareOptions& options)
    : inputs_(inputs), options_(options) {
  std::vector<Records> by_path;
  for (const auto& input : inputs) {
    const auto& more = by_path.emplace_back(filtered_records(input, options.filters));
    records_.insert(records_.end(), more.begin(), more.end());
  }
  if (!has_two_files()) return;
  whole_ = bench::compare(records_, options.threshold.value_or(0));
  if (inputs.size() == 2 && (records_.size() > 2 || (holds_devices(0) && holds_devices(1))))
    compare_each_device(by_path[0], by_path[1]);
}

bool BenchmarksCompared::is_filtered_out() const {
  return !options_.filters.empty() &&
         std::ranges::all_of(records_, [](const bench::Record& record) { return record.results.empty(); });
}

std::string BenchmarksCompared::text() const {
  const auto layout = options_.layout;
  const auto detail = options_.all ? bench::Detail::all : bench::Detail::brief;
  // These stay one document, which has each file's times.
  if (layout == bench::Layout::csv || layout == bench::Layout::json) return formatted(whole_, layout, detail);
  std::string text;
  for (const auto& each : by_device_) text += (text.empty() ? "" : "\n") + formatted(each, layout, detail);
  if (!by_device_.empty()) return text;
  text = formatted(whole_, layout, detail);
  if (records_.size() == 2) return text;
  for (const auto& history : histories_of(records_)) {
    text += '\n' + (layout == bench::Layout::table ? history_text(history, options_.most_lines())
                                                   : history_markdown(history, options_.most_lines()));
  }
  return text;
}

ExitStatus BenchmarksCompared::judge() const {
  const bool allow_missing = options_.allow_missing;
  // Folders with no device in common, and no threshold to meet, are only being set side by side.
  const bool is_old_and_new = options_.threshold || !by_device_.empty();
  if (!missing_devices_.empty() && holds_devices(1) && is_old_and_new && !allow_missing) {
    for (const auto& id : missing_devices_) print_error("{}\n", clean_text(missing_device_text(id, inputs_[1].path())));
    return ExitStatus::unexpected;
  }
  if (!options_.threshold) return ExitStatus::as_expected;
  if (by_device_.empty()) return judge_by_threshold(std::span(&whole_, 1), allow_missing);
  return judge_by_threshold(by_device_, allow_missing);
}

void BenchmarksCompared::compare_each_device(std::span<const bench::Record> old_records,
                                             std::span<const bench::Record> new_records) {
  for (const auto& old_record : old_records) {
    const auto alike_in = [&](std::initializer_list<const char*> keys) {
      Records alike{old_record};
      std::copy_if(new_records.begin(), new_records.end(), std::back_inserter(alike), [&](const bench::Record& each) {
        return std::all_of(keys.begin(), keys.end(), [&](auto key) { return each.fact(key) == old_record.fact(key); });
      });
      return alike;
    };
    auto records = alike_in({"device_id", "label"});
    if (records.size() == 1) records = alike_in({"device_id"});
    if (records.size() == 1) {
      missing_devices_.push_back(bench::titles_of(records).front());
    } else {
      by_device_.push_back(bench::compare(records, whole_.threshold));
    }
  }
}

bool BenchmarksCompared::holds_devices(std::size_t input) const {
  return is_folder_of_devices(inputs_[input].path(), bench::file_name);
}

}  // namespace clgl::cli
