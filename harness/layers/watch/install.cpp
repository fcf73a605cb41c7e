#include <cstdlib>

#include "findings/variables.hpp"
#include "watch/calls.hpp"
#include "watch/cl_watch.hpp"
#include "watch/reporting.hpp"

namespace clgl::reference {
namespace {

// The address from below would lead round the layer. A function that the driver lacks stays absent.
void* through_this_layer(const char* name, void* below) {
  void* const own = below ? sharing_entry_point(name) : nullptr;
  return own ? own : below;
}

}  // namespace

cl_platform_id reference_platform() { return nullptr; }

void install(Table& table) {
  if (const char* layers = std::getenv(CLGL_CHECK_LAYERS)) setenv("OPENCL_LAYERS", layers, 1);  // for child processes
  if (watch::folder()) watch::folder()->note_layer_loaded();
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    return through_this_layer(name, next.clGetExtensionFunctionAddressForPlatform(platform, name));
  };
  table.clGetExtensionFunctionAddress = [](const char* name) {
    return through_this_layer(name, next.clGetExtensionFunctionAddress(name));
  };
  watch::watch_contexts(table);
  watch::watch_objects(table);
  watch::watch_handovers(table);
  watch::watch_commands(table);
  watch::watch_kernels(table);
  watch::watch_waits(table);
  watch::mark_calls(table);
}

}  // namespace clgl::reference
