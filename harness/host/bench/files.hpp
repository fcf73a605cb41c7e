#pragma once

#include "bench/record.hpp"
#include "catalogue/json.hpp"

// Benchmark files are Google Benchmark's JSON.
namespace clgl::bench {

inline constexpr std::string_view file_name = "bench.json";

// One repetition a line.
void write_record(const Record& record, const fs::path& file);

// Takes the file of any program that uses Google Benchmark. Throws a UserError that names the file and the cause.
Record read_record(const fs::path& file);

// The two steps of read_record(). The first also takes Google Benchmark's NaN and Infinity, as null.
Json read_benchmark_json(const fs::path& file);
Record record_in(const Json& json, const fs::path& file);

}  // namespace clgl::bench
