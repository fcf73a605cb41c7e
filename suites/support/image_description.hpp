#pragma once

#include "fixture/test.hpp"

// What the host's queries and a kernel's should say of a depth or multisample image.
namespace clgl {

struct ImageDescription {
  cl_mem_object_type type;
  Extent extent;
  bool is_depth = false;
  bool is_multisample = false;

  // Defines IMAGE as its type in a kernel, and ARRAY, DEPTH and MULTISAMPLE where they apply.
  std::string build_options() const;
};

void expect_image_format(cl_mem image, cl_image_format expected);
void expect_type_and_size(cl_mem image, const ImageDescription& expected);

// The image must be acquired. Its format in the kernel should be the one that the host is told.
void expect_description_in_kernel(Compute& compute, cl_mem image, const ImageDescription& expected);

}  // namespace clgl
