// Puts prelude.cl before the source of a program that speaks of depth or multisample images. Any other is untouched.
#include <algorithm>
#include <string>

#include "embedded/prelude.cl.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/stand_ins.hpp"

namespace clgl::reference {
namespace {

bool needs_prelude(std::string_view text) {
  constexpr std::string_view words[] = {"image2d_depth_t",     "image2d_array_depth_t", "image2d_msaa_",
                                        "image2d_array_msaa_", "cl_khr_depth_images",   "cl_khr_gl_msaa_sharing"};
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

// Empty for arguments that the base will refuse.
std::string joined_source(cl_uint count, const char** strings, const size_t* lengths) {
  std::string source;
  for (cl_uint i = 0; strings && i < count; ++i) {
    if (!strings[i]) return {};
    source += lengths && lengths[i] > 0 ? std::string_view(strings[i], lengths[i]) : std::string_view(strings[i]);
  }
  return source;
}

cl_program CL_API_CALL create_program(cl_context context, cl_uint count, const char** strings, const size_t* lengths,
                                      cl_int* error) {
  std::string source = is_reference(context) ? joined_source(count, strings, lengths) : "";
  if (!needs_prelude(source)) return next.clCreateProgramWithSource(context, count, strings, lengths, error);
  // A compiler takes a byte order mark only at the very start.
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  source.insert(source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0, embedded::prelude_cl);
  const char* text = source.c_str();
  return next.clCreateProgramWithSource(context, 1, &text, nullptr, error);
}

cl_int CL_API_CALL get_program_info(cl_program program, cl_program_info name, size_t capacity, void* value,
                                    size_t* size) {
  std::string source = name == CL_PROGRAM_SOURCE ? ask_text(next.clGetProgramInfo, program, name) : "";
  const size_t start = source.find(embedded::prelude_cl);
  if (start == std::string::npos) return next.clGetProgramInfo(program, name, capacity, value, size);
  return Reply{capacity, value, size}.with_text(source.erase(start, embedded::prelude_cl.size()));
}

// By now it is too late to change the source.
void name_missing_prelude(cl_program program, const char* options) {
  if (!program || !options || !needs_prelude(options)) return;
  if (!is_reference(ask<cl_context>(next.clGetProgramInfo, program, CL_PROGRAM_CONTEXT))) return;
  const std::string source = ask_text(next.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
  if (source.empty() || needs_prelude(source)) return;
  diagnose(
      "only the build options name a depth or multisample image type; for this driver to supply it, add "
      "`#pragma OPENCL EXTENSION cl_khr_depth_images : enable` to the source");
}

template <auto entry>
constexpr auto build_with_hint =
    [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options, auto... rest) {
      name_missing_prelude(program, options);
      return (next.*entry)(program, count, devices, options, rest...);
    };

}  // namespace

void install_programs(Table& table) {
  table.clCreateProgramWithSource = create_program;
  table.clGetProgramInfo = get_program_info;
  table.clBuildProgram = build_with_hint<&Table::clBuildProgram>;
  table.clCompileProgram = build_with_hint<&Table::clCompileProgram>;
}

}  // namespace clgl::reference
