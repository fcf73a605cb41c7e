// Faults that show only after certain earlier calls.
#include <GL/glcorearb.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "faults/application_gl.hpp"
#include "faults/damage.hpp"
#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

template <auto entry>
void cache_by_name(Table& table) {
  table.*entry = [](cl_context context, auto... rest) {
    static std::mutex mutex;
    static std::map<std::pair<cl_context, cl_GLuint>, cl_mem> cache;
    const cl_GLuint name = std::get<sizeof...(rest) - 2>(std::tuple(rest...));
    cl_mem fresh = (next.*entry)(context, rest...);
    if (!fresh) return fresh;
    const std::scoped_lock lock(mutex);
    const auto [cached, is_new] = cache.try_emplace({context, name}, fresh);
    if (!is_new) next.clReleaseMemObject(fresh);
    next.clRetainMemObject(cached->second);
    return cached->second;
  };
}

void storage_cached_by_name(Table& table) {
  cache_by_name<&Table::clCreateFromGLBuffer>(table);
  cache_by_name<&Table::clCreateFromGLTexture>(table);
  cache_by_name<&Table::clCreateFromGLRenderbuffer>(table);
}

void unpack_state_leaks(Table& table) {
  const auto skips_pixels = [](cl_mem memory) {
    return gl_type_of(memory) != CL_GL_OBJECT_BUFFER && current_gl_integer(GL_UNPACK_SKIP_PIXELS) != 0;
  };
  damage_before_release(table, {skips_pixels, [](cl_mem, const Mapping& contents) {
                                  contents.for_each_row([](std::span<std::byte> row) {
                                    std::rotate(row.begin(), row.begin() + 1, row.end());
                                  });
                                }});
}

}  // namespace

Faults history_faults() {
  return {
      {"storage-cached-by-name", storage_cached_by_name},
      {"unpack-state-leaks", unpack_state_leaks},
  };
}

}  // namespace clgl::reference
