// Mutants of external memory.
#include "faults/external.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "faults/damage.hpp"
#include "faults/mutants/mutants.hpp"
#include "layer/host_access.hpp"

namespace clgl::reference {
namespace {

// The tests that these are for import one object.
cl_mem last_import = nullptr;
int last_descriptor = -1;
std::uintmax_t last_file = 0;

void remember_imports(Table& table) {
  change_imports(table, [](const ImportCall& call, auto create) {
    last_descriptor = call.descriptor();
    last_file = file_behind(last_descriptor);
    return last_import = create(call);
  });
}

void enqueue_zeroing(cl_command_queue queue, cl_mem memory) {
  const HostAccess zeroing{memory, CL_MAP_WRITE,
                           [memory](const Mapping& contents) { zero_contents(memory, contents); }};
  error_code_of([&] { enqueue_host_access(queue, {&zeroing, 1}, {}); });
}

template <auto entry, cl_uint name>
void list_dma_buf_instead(Table& table) {
  change_answer<entry, name, cl_uint>(table, [](auto, cl_uint& type) { type = CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR; });
}

void uuid_is_short(Table& table) {
  table.clGetDeviceInfo = [](cl_device_id device, cl_uint name, size_t capacity, void* value, size_t* size) {
    const cl_int status = next.clGetDeviceInfo(device, name, capacity, value, size);
    if (name == CL_DEVICE_UUID_KHR && size) *size = CL_LUID_SIZE_KHR;
    return status;
  };
}

void device_list_refused(Table& table) {
  change_imports(table, [](const ImportCall& call, auto create) -> cl_mem {
    return call.properties[2] == 0 ? create(call) : failure(CL_INVALID_PROPERTY, call.error);
  });
}

void second_context_refused(Table& table) {
  change_imports(table, [](const ImportCall& call, auto create) -> cl_mem {
    static auto* const first = call.context;
    return call.context == first ? create(call) : failure(CL_INVALID_CONTEXT, call.error);
  });
}

void halves_refused(Table& table) {
  table.clCreateImageWithProperties = [](cl_context context, const cl_mem_properties* list, cl_mem_flags flags,
                                         const cl_image_format* format, const cl_image_desc* description,
                                         void* host_ptr, cl_int* error) -> cl_mem {
    if (format && format->image_channel_data_type == CL_HALF_FLOAT)
      return failure(CL_IMAGE_FORMAT_NOT_SUPPORTED, error);
    return next.clCreateImageWithProperties(context, list, flags, format, description, host_ptr, error);
  };
}

void closed_on_failure(Table& table) {
  change_imports(table, [](const ImportCall& call, auto create) {
    cl_mem made = create(call);
    if (!made) close(call.descriptor());
    return made;
  });
}

void closed_twice(Table& table) {
  remember_imports(table);
  table.clReleaseMemObject = [](cl_mem memory) {
    if (memory == last_import) close(last_descriptor);
    return next.clReleaseMemObject(memory);
  };
}

bool exporter_has_the_file() {
  return std::ranges::any_of(std::filesystem::directory_iterator("/proc/self/fd"), [](const auto& entry) {
    return file_behind(std::stoi(entry.path().filename())) == last_file;
  });
}

void data_ends_with_the_exporter(Table& table) {
  remember_imports(table);
  external_calls_of(table).acquire = [](cl_command_queue queue, auto... rest) {
    const cl_int status = next_external.acquire(queue, rest...);
    if (!exporter_has_the_file()) enqueue_zeroing(queue, last_import);
    return status;
  };
}

void deletion_wipes_the_memory(Table& table) {
  static cl_command_queue last_queue = nullptr;
  remember_imports(table);
  external_calls_of(table).release = [](cl_command_queue queue, auto... rest) {
    return next_external.release(last_queue = queue, rest...);
  };
  table.clReleaseMemObject = [](cl_mem memory) {
    if (memory == last_import && last_queue) {
      enqueue_zeroing(last_queue, memory);
      next_external.release(last_queue, 1, &memory, 0, nullptr, nullptr);
      next.clFinish(last_queue);
    }
    return next.clReleaseMemObject(memory);
  };
}

void retain_ignored(Table& table) {
  remember_imports(table);
  table.clRetainMemObject = [](cl_mem memory) {
    return memory == last_import ? CL_SUCCESS : next.clRetainMemObject(memory);
  };
}

void wears_out(Table& table) {
  static std::atomic<int> uses = 0;
  change_external_hand_overs(
      table, [](auto call, auto... arguments) { return ++uses > 256 ? CL_OUT_OF_RESOURCES : call(arguments...); });
}

void empty_list_refused(Table& table) {
  change_external_hand_overs(table, [](auto call, cl_command_queue queue, cl_uint count, auto... rest) {
    return count == 0 ? CL_INVALID_VALUE : call(queue, count, rest...);
  });
}

void first_object_only(Table& table) {
  change_external_hand_overs(table, [](auto call, cl_command_queue queue, cl_uint count, auto... rest) {
    return call(queue, std::min<cl_uint>(count, 1), rest...);
  });
}

void event_is_marker(Table& table) {
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_TYPE, cl_uint>(table, [](cl_event, cl_command_type& type) {
    if (type == CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR) type = CL_COMMAND_MARKER;
  });
}

void errors_are_all_alike(Table& table) {
  change_external_hand_overs(table, [](auto call, auto... arguments) {
    return call(arguments...) == CL_SUCCESS ? CL_SUCCESS : CL_INVALID_OPERATION;
  });
}

void only_for_one_queue(Table& table) {
  change_external_hand_overs(table, [](auto call, cl_command_queue queue, auto... rest) {
    static auto* const first = queue;
    return queue == first ? call(queue, rest...) : CL_INVALID_COMMAND_QUEUE;
  });
}

[[maybe_unused]] const bool added = add_mutants({
    {"external-device-lists-dma-buf",
     list_dma_buf_instead<&Table::clGetDeviceInfo, CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR>},
    {"external-platform-lists-dma-buf",
     list_dma_buf_instead<&Table::clGetPlatformInfo, CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR>},
    {"external-dma-buf-said-to-be-linear", list_dma_buf_instead<&Table::clGetDeviceInfo, assume_linear_handle_types>},
    {"external-uuid-is-short", uuid_is_short},
    {"external-device-list-refused", device_list_refused},
    {"external-second-context-refused", second_context_refused},
    {"external-halves-refused", halves_refused},
    {"external-closed-on-failure", closed_on_failure},
    {"external-closed-twice", closed_twice},
    {"external-data-ends-with-the-exporter", data_ends_with_the_exporter},
    {"external-deletion-wipes-the-memory", deletion_wipes_the_memory},
    {"external-retain-ignored", retain_ignored},
    {"external-wears-out", wears_out},
    {"external-empty-list-refused", empty_list_refused},
    {"external-first-object-only", first_object_only},
    {"external-event-is-marker", event_is_marker},
    {"external-errors-are-all-alike", errors_are_all_alike},
    {"external-only-for-one-queue", only_for_one_queue},
});

}  // namespace
}  // namespace clgl::reference
