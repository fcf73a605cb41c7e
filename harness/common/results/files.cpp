#include "results/files.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "results/json.hpp"
#include "results/json_file.hpp"
#include "results/merge.hpp"

namespace clgl {
namespace {

std::string test_line(const TestResult& test, const fs::path& folder) {
  Json json = test;
  for (std::size_t i = 0; i < test.pictures.size(); ++i) {
    json["pictures"][i]["file"] = fs::absolute(test.pictures[i].file).lexically_proximate(folder).generic_string();
  }
  // The library sorts keys, and a line is easier to read with its name first.
  json.erase("name");
  return fmt::format("{{\"name\":{},{}", json_text(test.name), json_text(json).substr(1));
}

void require_known_schema(const Json& json) {
  if (json.contains("benchmarks")) throw std::invalid_argument("holds benchmarks, not the results of a run");
  if (!json.contains("schema") || !json["schema"].is_number_integer()) {
    throw std::invalid_argument("is not a clgl results file: it has no schema number");
  }
  if (json["schema"] != results_schema) {
    throw std::invalid_argument(fmt::format("has schema {}, and this clgl reads schema {}{}", json_text(json["schema"]),
                                            results_schema,
                                            json["schema"] > results_schema ? "; use a newer clgl" : ""));
  }
  if (!json.contains("tests") || !json["tests"].is_array()) {
    throw std::invalid_argument("is not a clgl results file: it has no array of tests");
  }
}

// What comes through a pipe or a descriptor has no folder with pictures in it.
bool is_stream(const fs::path& file) {
  std::error_code ignored;
  return fs::is_other(file, ignored) || file == "/dev/stdin" || file.parent_path() == "/dev/fd";
}

// Reports embed pictures, so someone else's results must not be able to name any file on this machine.
void locate_pictures(TestResult& test, const fs::path& results_file) {
  const fs::path folder = results_file.parent_path();
  std::erase_if(test.pictures, [&](const Picture& picture) {
    return picture.file.has_root_path() || contains(picture.file, "..") || is_stream(results_file) ||
           is_stream(folder / picture.file);
  });
  for (auto& picture : test.pictures) picture.file = folder / picture.file;
}

}  // namespace

void write_run(const Run& run, const fs::path& file) {
  std::string header = json_text(run_header_to_json(run), 1);
  header = header.substr(2, header.size() - 4);  // without its braces
  std::string text = fmt::format("{{\n \"schema\": {},\n{},\n \"tests\": [", results_schema, header);
  const fs::path folder = fs::absolute(file).parent_path();
  for (const auto& test : run.tests) {
    text += &test == run.tests.data() ? "\n" : ",\n";
    text += test_line(test, folder);
  }
  write_file(file, text + "\n ]\n}\n");
}

Run read_run(const fs::path& file) { return run_in(read_json_file(file), file); }

Run run_in(const Json& json, const fs::path& file) {
  Run run;
  bool reading_tests = false;
  try {
    require_known_schema(json);
    run = run_header_from_json(json);
    reading_tests = true;
    run.tests.reserve(json["tests"].size());
    for (const auto& test : json["tests"]) {
      locate_pictures(run.tests.emplace_back(test.get<TestResult>()), file);
    }
  } catch (const std::exception& error) {
    const std::string place = reading_tests ? fmt::format("test {}: ", run.tests.size() + 1) : "";
    throw UserError(fmt::format("{}: {}{}", file.string(), place, json_problem(error)));
  }
  run.source = file;
  return run;
}

std::vector<Run> read_parts(const fs::path& path) {
  std::vector<Run> parts;
  for (const auto& file : find_files_named(path, results_file_name)) parts.emplace_back(read_run(file)).source = path;
  if (parts.empty()) throw UserError(fmt::format("{}: the folder holds no {}", path.string(), results_file_name));
  return parts;
}

std::vector<Run> read_runs(std::span<const fs::path> paths) {
  std::vector<std::vector<Run>> parts_by_path;
  for (const auto& path : paths) parts_by_path.push_back(read_parts(path));
  return merge_parts(std::move(parts_by_path));
}

}  // namespace clgl
