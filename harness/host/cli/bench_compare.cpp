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

struct DevicesCompared {
  std::vector<bench::Comparison> comparisons;
  std::vector<std::string> missing;  // the ids that only the old folder has
};

DevicesCompared compare_each_device(const Records& old_records, const Records& new_records, double threshold) {
  DevicesCompared devices;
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
      devices.missing.push_back(bench::titles_of(records).front());
    } else {
      devices.comparisons.push_back(bench::compare(records, threshold));
    }
  }
  return devices;
}

// CSV and JSON stay one document, with each file in it.
void print_comparisons(const bench::Comparison& whole, std::span<const bench::Comparison> by_device,
                       const CompareOptions& options) {
  const auto layout = options.layout.value_or(bench::Layout::table);
  const auto detail = options.all ? bench::Detail::all : bench::Detail::brief;
  if (by_device.empty() || layout == bench::Layout::csv || layout == bench::Layout::json)
    by_device = std::span(&whole, 1);
  for (const auto& each : by_device)
    print_out("{}{}", &each == by_device.data() ? "" : "\n", formatted(each, layout, detail));
}

// CSV and JSON have each file's times already.
void print_histories(const Records& records, const CompareOptions& options) {
  const auto layout = options.layout.value_or(bench::Layout::table);
  if (layout == bench::Layout::csv || layout == bench::Layout::json) return;
  for (const auto& history : histories_of(records)) {
    print_out("\n{}", layout == bench::Layout::table ? history_text(history, options.most_lines())
                                                     : history_markdown(history, options.most_lines()));
  }
}

}  // namespace

ExitStatus compare_benchmarks(std::span<const bench::Input> inputs, const CompareOptions& options) {
  const bool allow_missing = options.allow_missing;
  std::vector<Records> by_path;
  Records records;
  for (const auto& input : inputs) {
    const auto& more = by_path.emplace_back(filtered_records(input, options.filters));
    records.insert(records.end(), more.begin(), more.end());
  }
  if (records.size() < 2)
    throw UserError(fmt::format("{}: a comparison takes two or more benchmark files", records[0].source.string()));

  const double threshold = options.threshold.value_or(0);
  const auto whole = bench::compare(records, threshold);
  const auto holds_devices = [&](std::size_t i) { return is_folder_of_devices(inputs[i].path(), bench::file_name); };
  DevicesCompared devices;
  if (inputs.size() == 2 && (records.size() > 2 || (holds_devices(0) && holds_devices(1))))
    devices = compare_each_device(by_path[0], by_path[1], threshold);
  print_comparisons(whole, devices.comparisons, options);
  if (records.size() > 2 && devices.comparisons.empty()) print_histories(records, options);

  // Folders with no device in common, and no threshold to meet, are only being set side by side.
  const bool is_old_and_new = options.threshold || !devices.comparisons.empty();
  if (!devices.missing.empty() && holds_devices(1) && is_old_and_new && !allow_missing) {
    for (const auto& id : devices.missing) print_error("{}\n", clean_text(missing_device_text(id, inputs[1].path())));
    return ExitStatus::unexpected;
  }
  if (!options.threshold) return ExitStatus::as_expected;
  if (devices.comparisons.empty()) return judge_by_threshold(std::span(&whole, 1), allow_missing);
  return judge_by_threshold(devices.comparisons, allow_missing);
}

}  // namespace clgl::cli
