#include "bench/files.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "bench/names.hpp"
#include "bench/statistics.hpp"
#include "results/benchmark_json.hpp"
#include "results/json_file.hpp"

namespace clgl::bench {
namespace {

using OrderedJson = nlohmann::ordered_json;

// A key of its own keeps the series and the size apart from another program's counters, which may have any name.
constexpr const char* parts_key = "clgl";

Json parts_of(const Result& result) {
  Json parts = result.series;
  if (result.size.value > 0) parts["size"] = result.size;
  return parts;
}

Result result_begun_by(const Json& row, const std::string& name) {
  const auto parts = row.find(parts_key);
  if (parts == row.end() || !parts->is_object()) return result_named(name);
  return {.name = name, .series = parts->get<Series>(), .size = parts->value("size", Quantity{})};
}

OrderedJson row_of(const Result& result, const Timing& timing, const OrderedJson& particulars) {
  const auto microseconds = [](double seconds) { return std::round(seconds * 1e9) / 1e3; };
  OrderedJson row{{"name", result.name},
                  {"run_name", result.name},
                  {"run_type", "iteration"},
                  {"repetitions", result.timings.size()},
                  {"threads", 1},
                  {"iterations", timing.iterations},
                  {"real_time", microseconds(timing.seconds)},
                  {"cpu_time", microseconds(timing.cpu_seconds)},
                  {"time_unit", "us"}};
  row.update(particulars);
  row[parts_key] = OrderedJson(parts_of(result));
  return row;
}

std::vector<OrderedJson> rows_of(const Result& result) {
  if (result.state == State::failed)
    return {row_of(result, {}, {{"error_occurred", true}, {"error_message", result.reason}})};
  if (result.state != State::measured)
    return {row_of(result, {}, {{"skipped", true}, {"skip_message", result.reason}})};

  std::vector<OrderedJson> rows;
  std::vector<double> cpu_seconds;
  for (const auto& timing : result.timings) {
    rows.push_back(row_of(result, timing, {{"repetition_index", rows.size()}}));
    cpu_seconds.push_back(timing.cpu_seconds);
  }
  if (result.timings.size() < 2) return rows;
  const auto add_aggregate = [&](const std::string& name, auto statistic) {
    const Timing timing{std::ssize(result.timings), statistic(result.samples()), statistic(cpu_seconds)};
    rows.push_back(row_of(result, timing,
                          {{"name", result.name + '_' + name}, {"run_type", "aggregate"}, {"aggregate_name", name}}));
  };
  add_aggregate("mean", mean);
  add_aggregate("median", median);
  add_aggregate("stddev", standard_deviation);
  return rows;
}

// Google Benchmark writes NaN and Infinity as bare words, which JSON does not have.
std::string with_null_for_non_numbers(std::string_view text) {
  constexpr std::array<std::string_view, 4> words{"NaN", "-NaN", "Infinity", "-Infinity"};
  std::string json;
  bool in_string = false;
  while (!text.empty()) {
    const auto word = std::find_if(words.begin(), words.end(), [&](auto each) { return text.starts_with(each); });
    if (!in_string && word != words.end()) {
      json += "null";
      text.remove_prefix(word->size());
      continue;
    }
    const auto taken = text.substr(0, in_string && text[0] == '\\' ? 2 : 1);
    if (taken == "\"") in_string = !in_string;
    json += taken;
    text.remove_prefix(taken.size());
  }
  return json;
}

double seconds_in(const Json& row, const char* field) {
  static const std::map<std::string, double> per_second{{"ns", 1e9}, {"us", 1e6}, {"ms", 1e3}, {"s", 1}};
  const auto unit = row.value("time_unit", "ns");
  if (!per_second.contains(unit)) throw std::invalid_argument(fmt::format("unknown time unit \"{}\"", unit));
  return row.at(field).is_null() ? 0 : row.at(field).get<double>() / per_second.at(unit);
}

struct RowName {
  std::string benchmark;
  std::string aggregate;  // empty for a repetition
};

RowName name_of_row(const Json& row) {
  const std::string name = row.at("name");
  if (row.value("run_type", "") == "iteration") return {row.value("run_name", name), ""};
  if (row.contains("aggregate_name") && row.contains("run_name")) return {row["run_name"], row["aggregate_name"]};
  // Before version 1.5 only the name says so.
  for (const std::string aggregate : {"mean", "median", "stddev", "BigO", "RMS"}) {
    if (name.ends_with('_' + aggregate)) return {name.substr(0, name.rfind('_')), aggregate};
  }
  return {name, ""};
}

void add_row(Result& result, const Json& row, const std::string& aggregate) {
  const auto give_up = [&](State state, const std::string& reason) {
    result = {.name = result.name, .state = state, .reason = reason, .series = result.series, .size = result.size};
  };
  if (result.state != State::measured) return;
  if (row.value("error_occurred", false)) return give_up(State::failed, row.value("error_message", ""));
  if (row.value("skipped", false)) return give_up(State::unsupported, row.value("skip_message", ""));

  const double seconds = seconds_in(row, "real_time");
  if (seconds <= 0) return give_up(State::failed, std::string(unusable_time));
  if (aggregate.empty()) {
    const double cpu_seconds = row.contains("cpu_time") ? seconds_in(row, "cpu_time") : 0;
    result.timings.push_back({row.value("iterations", std::int64_t{1}), seconds, cpu_seconds});
  } else if (aggregate == "median" || !result.aggregate_seconds) {
    result.aggregate_seconds = seconds;
  }
}

}  // namespace

void write_record(const Record& record, const fs::path& file) {
  std::vector<std::string> lines;
  for (const auto& result : record.results) {
    for (const auto& row : rows_of(result)) lines.push_back(row.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  write_file(file, fmt::format("{{\n\"context\": {},\n\"benchmarks\": [\n{}\n]\n}}\n", json_text(record.context, 1),
                               fmt::join(lines, ",\n")));
}

Json read_benchmark_json(const fs::path& file) {
  return parse_json_file(with_null_for_non_numbers(read_file(file, max_json_bytes)), file);
}

Record read_record(const fs::path& file) { return record_in(read_benchmark_json(file), file); }

Record record_in(const Json& json, const fs::path& file) {
  if (!json.contains("benchmarks") || !json["benchmarks"].is_array()) {
    throw UserError(fmt::format("{}: {}", file.string(),
                                json.contains("tests") ? "holds the results of a run, not benchmarks"
                                                       : "is not a benchmark file: it has no array of benchmarks"));
  }
  Record record{.source = file};
  const Json context = json.value("context", Json::object());
  for (const auto& item : context.items()) {
    if (item.value().is_string()) record.context[item.key()] = item.value();
  }

  std::map<std::string, std::size_t> positions;
  std::size_t row_number = 0;
  try {
    for (const auto& row : json["benchmarks"]) {
      ++row_number;
      const auto [name, aggregate] = name_of_row(row);
      if (!aggregate.empty() && aggregate != "median" && aggregate != "mean") continue;
      const auto [position, is_new] = positions.emplace(name, record.results.size());
      if (is_new) record.results.push_back(result_begun_by(row, name));
      add_row(record.results[position->second], row, aggregate);
    }
  } catch (const std::exception& error) {
    throw UserError(fmt::format("{}: benchmark {}: {}", file.string(), row_number, json_problem(error)));
  }
  return record;
}

}  // namespace clgl::bench
