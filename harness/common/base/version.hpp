#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgl {

// A release of OpenCL, OpenCL C, OpenGL or OpenGL ES.
struct ApiVersion {
  int major = 0;
  int minor = 0;

  friend auto operator<=>(const ApiVersion&, const ApiVersion&) = default;
};

struct GlVersion {
  ApiVersion api;
  bool es = false;
};

// A vendor's release number. Missing parts count as zero, so 580 equals 580.0.
struct DriverVersion {
  std::vector<std::uint64_t> parts;

  friend std::strong_ordering operator<=>(const DriverVersion& a, const DriverVersion& b);
  friend bool operator==(const DriverVersion& a, const DriverVersion& b) { return std::is_eq(a <=> b); }
};

// Each gives nothing for a string that holds no such version. An API version is read only where the specification
// puts it, never from a build number further on.
std::optional<ApiVersion> parse_cl_version(std::string_view platform_or_device_version);
std::optional<ApiVersion> parse_cl_c_version(std::string_view opencl_c_version);
std::optional<GlVersion> parse_gl_version(std::string_view gl_version);
std::optional<DriverVersion> parse_driver_version(std::string_view cl_driver_version);
// The vendor's own number in GL_VERSION: 23.2.1 in "4.1 (Core Profile) Mesa 23.2.1".
std::optional<DriverVersion> parse_gl_driver_version(std::string_view gl_version);

// The version whose calls a device can take: its own, capped by its platform's. A string with no version counts as 1.0.
ApiVersion usable_cl_version(std::string_view platform_version, std::string_view device_version);

std::string to_string(ApiVersion version);
std::string to_string(const DriverVersion& version);

}  // namespace clgl
