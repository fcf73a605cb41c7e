#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "faults/damage.hpp"
#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

bool is_shared_buffer(cl_mem memory) { return gl_type_of(memory) == CL_GL_OBJECT_BUFFER; }

void buffer_size_rounded(Table& table) {
  change_answer<&Table::clGetMemObjectInfo, CL_MEM_SIZE, size_t>(table, [](cl_mem memory, size_t& size) {
    if (is_shared_buffer(memory)) size = (size + 63) / 64 * 64;
  });
}

void buffer_last_bytes_lost(Table& table) {
  damage_before_release(table, {is_shared_buffer, [](cl_mem, const Mapping& contents) {
                                  const auto tail = contents.row(0, 0).last(contents.extent.width % 16);
                                  std::fill(tail.begin(), tail.end(), std::byte{});
                                }});
}

void buffer_stale_after_first_acquire(Table& table) {
  static std::mutex mutex;
  static std::map<cl_mem, std::vector<std::byte>> last_released;
  damage_before_release(table, {is_shared_buffer, [](cl_mem memory, const Mapping& contents) {
                                  const std::scoped_lock lock(mutex);
                                  last_released[memory].assign(contents.data, contents.data + contents.extent.width);
                                }});
  damage_after_acquire(table, {is_shared_buffer, [](cl_mem memory, const Mapping& contents) {
                                 const std::scoped_lock lock(mutex);
                                 std::copy(last_released[memory].begin(), last_released[memory].end(), contents.data);
                               }});
  table.clCreateFromGLBuffer = [](auto... arguments) {
    cl_mem memory = next.clCreateFromGLBuffer(arguments...);
    const std::scoped_lock lock(mutex);
    last_released.erase(memory);
    return memory;
  };
}

void buffer_flags_unchecked(Table& table) {
  table.clCreateFromGLBuffer = [](cl_context context, cl_mem_flags flags, auto... rest) {
    const bool valid = flags == CL_MEM_READ_ONLY || flags == CL_MEM_WRITE_ONLY;
    return next.clCreateFromGLBuffer(context, valid ? flags : CL_MEM_READ_WRITE, rest...);
  };
}

void buffer_wrong_error(Table& table) {
  table.clCreateFromGLBuffer = [](cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) {
    cl_mem buffer = next.clCreateFromGLBuffer(context, flags, name, error);
    if (error && *error == CL_INVALID_GL_OBJECT) *error = CL_OUT_OF_HOST_MEMORY;
    return buffer;
  };
}

void buffer_not_mappable(Table& table) {
  table.clEnqueueMapBuffer = [](cl_command_queue queue, cl_mem memory, auto... rest) -> void* {
    if (is_shared_buffer(memory)) return failure(CL_MAP_FAILURE, std::get<cl_int*>(std::tuple(rest...)));
    return next.clEnqueueMapBuffer(queue, memory, rest...);
  };
}

}  // namespace

Faults buffer_faults() {
  return {
      {"buffer-size-rounded", buffer_size_rounded},
      {"buffer-last-bytes-lost", buffer_last_bytes_lost},
      {"buffer-stale-after-first-acquire", buffer_stale_after_first_acquire},
      {"buffer-flags-unchecked", buffer_flags_unchecked},
      {"buffer-wrong-error", buffer_wrong_error},
      {"buffer-not-mappable", buffer_not_mappable},
  };
}

}  // namespace clgl::reference
