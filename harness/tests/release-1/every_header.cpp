// Includes each header that release 1 installed, and uses the two that the consumer does not reach.
#include <base/version.hpp>
#include <cl/api.hpp>
#include <cl/apple.hpp>
#include <cl/calls.hpp>
#include <cl/devices.hpp>
#include <cl/error.hpp>
#include <cl/fill.hpp>
#include <cl/handle.hpp>
#include <cl/info.hpp>
#include <cl/layers.hpp>
#include <cl/library.hpp>
#include <cl/loader.hpp>
#include <cl/program.hpp>
#include <cl/properties.hpp>
#include <string_view>

namespace cl = clgl::cl;

bool is_in_call(std::string_view name) {
  for (const auto& call : cl::thread_calls()) {
    const char* current = call.name;
    if (current != nullptr && current == name && call.thread == cl::native_thread()) return true;
  }
  return false;
}

int main() {
  cl::insist_on_layers({});
  if (cl::platforms().empty()) return 1;
  if (is_in_call("clGetPlatformIDs")) return 2;
  const cl::CallInProgress scope("clFinish");
  return is_in_call("clFinish") ? 0 : 3;
}
