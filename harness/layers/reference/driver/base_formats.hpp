// The image formats that the base has.
#pragma once

#include <CL/cl.h>

#include <string>
#include <vector>

namespace clgl::reference {

bool same_format(const cl_image_format& a, const cl_image_format& b);
bool lists_format(const std::vector<cl_image_format>& formats, const cl_image_format& format);

std::vector<cl_image_format> base_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type);

// Refuses a format that the base lacks, with CL_INVALID_IMAGE_FORMAT_DESCRIPTOR. It says that `subject` is not at
// fault, and which base has the format.
void require_base_format(cl_context context, cl_mem_flags flags, cl_mem_object_type type, const cl_image_format& format,
                         const std::string& subject);

}  // namespace clgl::reference
