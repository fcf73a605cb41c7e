#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/error.hpp"
#include "quirks/table_reader.hpp"
#include "results/test_name.hpp"

// Made-up runs and tables, for the tests of all that reads them.
namespace clgl::sample {

inline const fs::path formats = fs::path(CLGL_TEST_DATA) / "formats";

// Markup, quotes, slashes, a terminal's escapes, a zero byte, bytes that are not UTF-8, and U+FFFF.
inline const std::string awkward_text =
    std::string("</script><b a=\"'&{{x}}]]>\\../\x1b[31m\xc2\x9b\xff\xfe\xef\xbf\xbf\x7f") + '\0' + "end";

inline TestResult result(std::string name, Outcome outcome = Outcome::pass, std::string message = "") {
  const auto winsys = from_name<Winsys>(split(name, "/").back());
  const auto parts = parts_from_name(name, winsys);
  TestResult made{.parts = parts, .suite = lower_case(parts.family), .winsys = winsys, .outcome = outcome};
  made.name = std::move(name);
  made.message = std::move(message);
  if (is_failure(outcome)) made.failures = failures_in_message(outcome, made.message, "");
  made.verdict = is_failure(outcome) ? Verdict::unexpected : Verdict::ok;
  return made;
}

inline TestResult failure(std::string name, std::string message = "clFinish gave CL_OUT_OF_RESOURCES") {
  return result(std::move(name), Outcome::fail, std::move(message));
}

inline TestSpec spec(const std::string& name) {
  const auto made = result(name);
  return {.name = name, .parts = made.parts, .suite = made.suite, .winsys = made.winsys};
}

inline Run run_of(std::vector<TestResult> tests) {
  const WinsysInfo gl{.sharing = Sharing::advertised, .gl_renderer = "Acme X1/PCIe", .gl_version = "4.6 Acme 580.1"};
  return {.device = {.id = "acme-x1",
                     .name = "Acme X1",
                     .vendor = "Acme Inc.",
                     .platform = "Acme CL",
                     .driver_version = "580.178.04",
                     .gpu = true,
                     .winsys = {{Winsys::glx, gl}, {Winsys::egl, gl}}},
          .os = "linux",
          .complete = true,
          .tests = std::move(tests)};
}

inline std::vector<std::string> texture_names() {
  std::vector<std::string> names;
  for (const std::string behaviour : {"GlToKernel", "KernelToGl"}) {
    for (const auto* target : {"2d", "2darray", "3d", "cubepx", "cubenx"}) {
      for (const auto* format : {"r8", "r8_snorm", "rg8", "rg16f", "rgba8", "rgba8_snorm", "rgba16f", "rgba16ui"}) {
        for (const auto* winsys : {"/glx", "/egl"}) {
          names.push_back("Texture." + behaviour + '/' + target + '_' + format + winsys);
        }
      }
    }
  }
  return names;
}

// Throws as loading a folder does. The entries follow a [driver] section of two lines that matches run_of()'s device.
inline QuirkTables table_of(const std::string& entries, const std::string& driver = "vendor = 'Acme*'") {
  Problems problems;
  auto table = parse_quirk_table("[driver]\n" + driver + '\n' + entries, "acme.toml", problems);
  refuse_if_any(problems);
  return {table};
}

inline std::string entry(const std::string& pattern, const std::string& outcome, const std::string& more = "") {
  return "[[quirk]]\ntests = ['" + pattern + "']\noutcome = '" + outcome + "'\nreason = 'It is " + outcome + ".'\n" +
         more + '\n';
}

inline std::string text_of(const fs::path& file) { return read_file(file, 1 << 26); }

// The message of the UserError that it throws.
template <class Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const UserError& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

// A RapidCheck property with a fixed seed, so that a failure recurs.
template <class Property>
void expect_property(Property property) {
  const rc::detail::TestParams parameters{.seed = 20240229, .maxSuccess = 100};
  const auto outcome = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  if (outcome.template is<rc::detail::SuccessResult>()) return;
  std::ostringstream report;
  rc::detail::printResultMessage(outcome, report);
  ADD_FAILURE() << report.str();
}

}  // namespace clgl::sample
