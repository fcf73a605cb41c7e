#pragma once

#include "base/text.hpp"
#include "fixture/test.hpp"

namespace clgl {

// For a device that lists `extension`.
inline void expect_listed_beside(cl_device_id device, const char* extension, const char* needed) {
  const bool is_listed = contains(nonempty_parts(cl::info_text(device, CL_DEVICE_EXTENSIONS), " "), needed);
  if (!notes::in_c(is_listed, fmt::format(R"(has_word($CL_DEVICE_EXTENSIONS, "{}"))", needed)))
    ADD_FAILURE() << extension << " is listed without " << needed;
}

}  // namespace clgl
