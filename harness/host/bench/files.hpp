#pragma once

#include "bench/record.hpp"

// Benchmark files are Google Benchmark's JSON.
namespace clgl::bench {

inline constexpr std::string_view file_name = "bench.json";

// One repetition a line.
void write_record(const Record& record, const fs::path& file);

// Takes the file of any program that uses Google Benchmark. Throws a UserError that names the file and the cause.
Record read_record(const fs::path& file);

// Each path is a benchmark file or a folder with some in it.
std::vector<Record> read_records(std::span<const fs::path> paths);

struct Content {
  bool runs;
  bool benchmarks;
};

// A file goes by what is in it, and a folder by the names of its files. What holds no benchmarks counts as runs, whose
// reader then says what is wrong with it.
Content content_of(const fs::path& path);

}  // namespace clgl::bench
