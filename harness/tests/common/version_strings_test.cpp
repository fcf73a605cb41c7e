#include <gtest/gtest.h>

#include "base/files.hpp"
#include "base/version.hpp"
#include "catalogue/json.hpp"

namespace clgl {
namespace {

template <class Version>
std::string or_none(const std::optional<Version>& version) {
  return version ? to_string(*version) : "none";
}

std::string parsed_as(const std::string& kind, const std::string& text) {
  if (kind == "driver") return or_none(parse_driver_version(text));
  if (kind == "clc") return or_none(parse_cl_c_version(text));
  if (kind != "gl") return or_none(parse_cl_version(text));
  const auto gl = parse_gl_version(text);
  return !gl ? "none"
             : (gl->es ? "ES " : "") + to_string(gl->api) + " driver " + or_none(parse_gl_driver_version(text));
}

TEST(VersionStrings, FromTheFieldAreAllRead) {
  const auto lines = nonempty_parts(read_file(fs::path(CLGL_TEST_DATA) / "version-strings.jsonl", 1 << 20), "\n");
  ASSERT_FALSE(lines.empty());
  for (const auto& line : lines) {
    const auto row = Json::parse(line);
    EXPECT_EQ(parsed_as(row.at("kind"), row.at("string")), row.at("version").get<std::string>()) << line;
  }
}

TEST(VersionStrings, AreNotFoundInABuildNumber) {
  for (const char* text :
       {"OpenCL build 1.0", "1.2", "OpenCL 1", "OpenCL 1.", "OpenCL C 1.2", "OpenCL 99999999999999999999.0"}) {
    EXPECT_EQ(or_none(parse_cl_version(text)), "none") << text;
  }
  EXPECT_EQ(or_none(parse_cl_version("OpenCL 2.0 " + std::string(100000, '1') + ".0")), "2.0");
}

TEST(VersionStrings, CapADeviceByItsPlatform) {
  EXPECT_EQ(to_string(usable_cl_version("OpenCL 1.2 ", "OpenCL 1.1 ")), "1.1");
  EXPECT_EQ(to_string(usable_cl_version("OpenCL 1.1 ", "OpenCL 3.0 ")), "1.1");
  EXPECT_EQ(to_string(usable_cl_version("OpenCL 3.0 ", "")), "1.0");
}

}  // namespace
}  // namespace clgl
