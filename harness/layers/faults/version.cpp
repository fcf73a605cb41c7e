#include <cstdlib>

#include "faults/fault.hpp"
#include "faults/hidden_extensions.hpp"

namespace clgl::reference {
namespace {

using MaybeStatus = std::optional<cl_int>;

constexpr std::string_view sharing_extension = "cl_khr_gl_sharing";

MaybeStatus versioned_list_without_sharing(cl_uint name, const Reply& reply, auto query, auto handle) {
  if (name != CL_PLATFORM_EXTENSIONS_WITH_VERSION && name != CL_DEVICE_EXTENSIONS_WITH_VERSION) return {};
  auto list = ask_list<cl_name_version>(query, handle, name);
  std::erase_if(list, [](const cl_name_version& one) { return one.name == sharing_extension; });
  return reply.with(list);
}

void sharing_not_advertised(Table& table) { hide_extensions(table, {std::string(sharing_extension)}); }

void extension_lists_disagree(Table& table) {
  change_descriptions(table, [](auto... arguments) { return versioned_list_without_sharing(arguments...); });
}

void version_malformed(Table& table) {
  change_descriptions(table, [](cl_uint name, const Reply& reply, auto query, auto handle) -> MaybeStatus {
    if (name != CL_DEVICE_VERSION) return {};
    return reply.with_text(ask_text(query, handle, name).substr(0, std::string_view("OpenCL 1.2").size()) + "-clgl");
  });
}

void numeric_version_disagrees(Table& table) {
  change_answer<&Table::clGetDeviceInfo, CL_DEVICE_NUMERIC_VERSION, cl_version>(
      table, [](cl_device_id, cl_version& version) { version = CL_MAKE_VERSION(2, 1, 0); });
}

void address_missing(Table& table) {
  static const auto complete = table.clGetExtensionFunctionAddressForPlatform;
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    const std::string_view asked = name ? name : "";
    const bool missing = asked == "clCreateFromGLRenderbuffer" || asked == "clCreateEventFromGLsyncKHR";
    return missing ? nullptr : complete(platform, name);
  };
}

void exported_symbol_broken(Table& table) {
  table.clCreateFromGLBuffer = [](cl_context, cl_mem_flags, cl_GLuint, cl_int* error) -> cl_mem {
    return failure(CL_INVALID_OPERATION, error);
  };
  table.clGetExtensionFunctionAddressForPlatform = next.clGetExtensionFunctionAddressForPlatform;
  table.clGetExtensionFunctionAddress = next.clGetExtensionFunctionAddress;
}

}  // namespace

Faults version_faults() {
  return {
      {"sharing-not-advertised", sharing_not_advertised},
      {"extension-lists-disagree", extension_lists_disagree},
      {"version-malformed", version_malformed},
      {"numeric-version-disagrees", numeric_version_disagrees},
      {"address-missing", address_missing},
      {"exported-symbol-broken", exported_symbol_broken},
      {"entry-point-aborts", [](Table& table) { table.clGetGLTextureInfo = [](auto...) -> cl_int { std::abort(); }; }},
  };
}

}  // namespace clgl::reference
