#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The names of OpenCL's and GL's values. One that has no name stays a number.
namespace clgl::khronos {

// A value of any of OpenCL's enumerations from 0x0900 on, where they do not overlap: "CL_sRGBA".
std::string cl_value_name(std::int64_t value);

// A value of the type, such as cl_bool, cl_mem_flags or cl_mem_info: "CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR".
std::string cl_value_name(std::string_view type, std::int64_t value);

// For where the name of a type is wanted and OpenCL has none.
inline constexpr std::string_view error_code = "Error Codes";
inline constexpr std::string_view execution_status = "command execution status";

std::string gl_value_name(std::int64_t value);

// The bits whose names match the glob: "GL_MAP_*_BIT".
std::string gl_bit_names(std::string_view glob, std::int64_t bits);

}  // namespace clgl::khronos
