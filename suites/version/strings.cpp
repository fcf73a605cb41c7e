// The version strings, and the numbers that repeat them.

#include <algorithm>
#include <bit>

#include "fixture/test.hpp"

namespace clgl {
namespace {

// Stricter than clgl's parser, which must make do with whatever drivers write.
testing::AssertionResult is_well_formed(const std::string& text, const std::string& prefix,
                                        std::optional<ApiVersion> parsed) {
  const bool holds = parsed && text.starts_with(prefix + to_string(*parsed) + ' ');
  if (notes::in_c(holds, fmt::format("is_version_text($answer, \"{}\")", prefix))) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" is not \"" << prefix << "\", major.minor and a space";
}

bool is_utf8(const std::vector<char>& text) {
  int owed = 0;
  for (const char byte : text) {
    const int ones = std::countl_one(static_cast<unsigned char>(byte));
    if ((owed > 0) != (ones == 1) || ones > 4) return false;
    owed = owed > 0 ? owed - 1 : std::max(ones - 1, 0);
  }
  return owed == 0;
}

std::vector<ApiVersion> published_versions() {
  return {{1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}, {3, 0}, {3, 1}};
}

std::string major_and_minor(cl_version packed) { return fmt::format("{}.{}", packed >> 22, packed >> 12 & 0x3ff); }

// A number that reads as no release at all has its bits in the wrong places.
void checking_number(cl_version packed, const char* agreement_rule) {
  const auto is_it = [&](ApiVersion version) { return to_string(version) == major_and_minor(packed); };
  checking(std::ranges::any_of(published_versions(), is_it) ? agreement_rule : "VER-11");
}

}  // namespace

struct Version : ClTest {
  std::string platform_text() { return cl::info_text(platform(), CL_PLATFORM_VERSION); }
  std::string device_text() { return cl::info_text(device(), CL_DEVICE_VERSION); }

  std::string c_text() {
    if (info<cl_bool>(device(), CL_DEVICE_COMPILER_AVAILABLE) == CL_FALSE) skip("the device has no compiler");
    return cl::info_text(device(), CL_DEVICE_OPENCL_C_VERSION);
  }

  static ApiVersion known(std::optional<ApiVersion> parsed) {
    if (!parsed) throw std::runtime_error("a version string holds no version");
    return *parsed;
  }

  bool lists_c_version(ApiVersion version) {
    const auto listed = cl::info_list<cl_name_version>(device(), CL_DEVICE_OPENCL_C_ALL_VERSIONS);
    return std::any_of(listed.begin(), listed.end(),
                       [&](const auto& entry) { return major_and_minor(entry.version) == to_string(version); });
  }
};

CLGL_TEST(Version, OfThePlatformIsWellFormed, covers("VER-01")) {
  EXPECT_TRUE(is_well_formed(platform_text(), "OpenCL ", parse_cl_version(platform_text())));
}

CLGL_TEST(Version, OfTheDeviceIsWellFormed, covers("VER-02")) {
  EXPECT_TRUE(is_well_formed(device_text(), "OpenCL ", parse_cl_version(device_text())));
}

CLGL_TEST(Version, IsAPublishedRelease, covers("VER-03")) {
  const auto published = published_versions();
  for (const auto& text : {platform_text(), device_text()})
    EXPECT_EQ(std::count(published.begin(), published.end(), known(parse_cl_version(text))), 1) << text;
}

CLGL_TEST(Version, OfOpenClCIsWellFormed, covers("VER-04")) {
  EXPECT_TRUE(is_well_formed(c_text(), "OpenCL C ", parse_cl_c_version(c_text())));
}

CLGL_TEST(Version, OfOpenClCSuitsTheDevice, covers("VER-05")) {
  const ApiVersion own = known(parse_cl_version(device_text()));
  const ApiVersion least = own.major == 2 ? ApiVersion{2, 0} : std::min(own, ApiVersion{1, 2});
  EXPECT_TRUE(known(parse_cl_c_version(c_text())) >= least) << c_text() << " on " << device_text();
}

CLGL_TEST(Version, OfTheDriver, observes("VER-07")) {
  const auto parsed = parse_driver_version(cl::info_text(device(), CL_DRIVER_VERSION));
  observe(parsed ? "quirk tables read it as " + to_string(*parsed) : "it holds no number");
}

CLGL_TEST(Version, StringsAreTerminatedUtf8, covers("VER-08")) {
  const auto expect_text = [](const std::vector<char>& text) {
    EXPECT_TRUE(!text.empty() && text.back() == '\0') << "a string does not end with a NUL";
    EXPECT_TRUE(is_utf8(text));
  };
  for (const cl_uint query : {CL_PLATFORM_VERSION, CL_PLATFORM_EXTENSIONS})
    expect_text(cl::info_list<char>(platform(), query));
  for (const cl_uint query : {CL_DEVICE_VERSION, CL_DRIVER_VERSION, CL_DEVICE_EXTENSIONS})
    expect_text(cl::info_list<char>(device(), query));
}

CLGL_TEST(Version, NumberOfThePlatformAgrees, covers("VER-09", "VER-11")) {
  checking_number(info<cl_version>(platform(), CL_PLATFORM_NUMERIC_VERSION), "VER-09");
  EXPECT_EQ(major_and_minor(info<cl_version>(platform(), CL_PLATFORM_NUMERIC_VERSION)),
            to_string(known(parse_cl_version(platform_text()))));
}

CLGL_TEST(Version, NumberOfTheDeviceAgrees, covers("VER-10", "VER-11")) {
  const auto number = info<cl_version>(device(), CL_DEVICE_NUMERIC_VERSION);
  checking_number(number, "VER-10");
  notes::in_c(major_and_minor(number) == to_string(known(parse_cl_version(device_text()))),
              "is_version_of($CL_DEVICE_NUMERIC_VERSION, $CL_DEVICE_VERSION)");
  EXPECT_EQ(major_and_minor(info<cl_version>(device(), CL_DEVICE_NUMERIC_VERSION)),
            to_string(known(parse_cl_version(device_text()))));
}

CLGL_TEST(Version, NumberOfOpenClCAgrees, covers("VER-21")) {
  EXPECT_EQ(major_and_minor(info<cl_version>(device(), CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR)),
            to_string(known(parse_cl_c_version(c_text()))));
}

CLGL_TEST(Version, ListOfOpenClCHasOneName, covers("VER-18")) {
  for (const auto& entry : cl::info_list<cl_name_version>(device(), CL_DEVICE_OPENCL_C_ALL_VERSIONS)) {
    EXPECT_EQ(std::string(entry.name, std::find(std::begin(entry.name), std::end(entry.name), '\0')), "OpenCL C");
  }
}

CLGL_TEST(Version, ListOfOpenClCHasTheNamedOne, covers("VER-19")) {
  EXPECT_TRUE(lists_c_version(known(parse_cl_c_version(c_text())))) << c_text();
}

CLGL_TEST(Version, ListOfOpenClCHasTheRequiredOnes, covers("VER-20")) {
  c_text();
  for (const auto version : {ApiVersion{1, 0}, {1, 1}, {1, 2}, {3, 0}, known(parse_cl_version(device_text()))})
    EXPECT_TRUE(lists_c_version(version)) << to_string(version);
}

}  // namespace clgl
