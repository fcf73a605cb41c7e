#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "catalogue/device.hpp"

namespace clgl {

struct Capability {
  enum class Kind { cl_version, gl_version, gles_version, extension, images, sharing };

  Kind kind;
  ApiVersion version;
  std::string extension;
  RouteName route{};

  bool operator==(const Capability&) const = default;
};

// Something without which a test does not apply. Any one of the alternatives will do.
struct Need {
  std::vector<Capability> alternatives;

  bool operator==(const Need&) const = default;
};

Need operator|(Need a, const Need& b);

namespace need {
Need cl(int major, int minor);
Need gl(int major, int minor);
Need gles(int major, int minor);
Need extension(std::string name);
Need images();
// Met where the probe found that sharing works, whatever the extension list says.
Need sharing(RouteName route = RouteName::gl_sharing);
}  // namespace need

// Whether it is cl_khr_gl_sharing, or an extension of that.
bool is_of_gl_sharing(const Need& need);

// As requirements.tsv writes it: "CL 3.0 or cl_khr_extended_versioning".
Need parse_need(std::string_view text);
std::string to_string(const Need& need);

// Why a test with these needs cannot run there, if it cannot. A test with a window system needs its GL too.
std::optional<std::string> reason_to_skip(std::span<const Need> needs, const Device& device,
                                          std::optional<Winsys> winsys);

}  // namespace clgl
