#include "faults/external.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <map>
#include <mutex>
#include <thread>

namespace clgl::reference {
namespace {

ExternalCalls replaced_external;
std::thread::id first_external_thread;

template <auto member>
void* in_place_of(void* address) {
  if (address == nullptr || replaced_external.*member == nullptr) return address;
  next_external.*member = reinterpret_cast<std::remove_reference_t<decltype(next_external.*member)>>(address);
  return reinterpret_cast<void*>(replaced_external.*member);
}

void* CL_API_CALL external_address(cl_platform_id platform, const char* name) {
  void* const address = next.clGetExtensionFunctionAddressForPlatform(platform, name);
  const std::string_view wanted = name && is_reference(platform) ? name : "";
  if (wanted == "clEnqueueAcquireExternalMemObjectsKHR") return in_place_of<&ExternalCalls::acquire>(address);
  if (wanted == "clEnqueueReleaseExternalMemObjectsKHR") return in_place_of<&ExternalCalls::release>(address);
  if (wanted == "clEnqueueWaitSemaphoresKHR") return in_place_of<&ExternalCalls::wait>(address);
  if (wanted == "clEnqueueSignalSemaphoresKHR") return in_place_of<&ExternalCalls::signal>(address);
  return address;
}

template <auto member>
void hand_over_no_import(Table& table) {
  external_calls_of(table).*member = [](cl_command_queue queue, cl_uint, const cl_mem*, auto... rest) {
    return (next_external.*member)(queue, 0, nullptr, rest...);
  };
}

void external_wait_list_ignored(Table& table) {
  change_external_hand_overs(
      table, [](auto call, cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint, const cl_event*,
                cl_event* event) { return call(queue, count, list, 0, nullptr, event); });
}

void external_accepts_ordinary_buffer(Table& table) {
  change_external_hand_overs(table, [](auto call, cl_command_queue queue, cl_uint count, auto list, auto... rest) {
    const cl_int status = call(queue, count, list, rest...);
    return status == CL_INVALID_MEM_OBJECT ? call(queue, 0, nullptr, rest...) : status;
  });
}

void external_needs_first_thread(Table& table) {
  first_external_thread = std::this_thread::get_id();
  change_external_hand_overs(table, [](auto call, auto... arguments) {
    return std::this_thread::get_id() == first_external_thread ? call(arguments...) : CL_INVALID_OPERATION;
  });
}

void external_rows_taken_as_packed(Table& table) {
  table.clCreateImageWithProperties = [](cl_context context, const cl_mem_properties* list, cl_mem_flags flags,
                                         const cl_image_format* format, const cl_image_desc* description,
                                         void* host_ptr, cl_int* error) {
    if (!list || !description)
      return next.clCreateImageWithProperties(context, list, flags, format, description, host_ptr, error);
    cl_image_desc packed = *description;
    packed.image_row_pitch = packed.image_slice_pitch = 0;
    if (cl_mem alike = next.clCreateImage(context, flags, format, &packed, nullptr, nullptr)) {
      packed.image_row_pitch = packed.image_width * ask<size_t>(next.clGetImageInfo, alike, CL_IMAGE_ELEMENT_SIZE);
      next.clReleaseMemObject(alike);
    }
    return next.clCreateImageWithProperties(context, list, flags, format, &packed, host_ptr, error);
  };
}

void external_host_pointer_ignored(Table& table) {
  change_imports(table, [](ImportCall call, auto create) {
    call.host_ptr = nullptr;
    return create(call);
  });
}

void external_descriptor_leaked(Table& table) {
  change_imports(table, [](const ImportCall& call, auto create) {
    const int kept = dup(call.descriptor());
    cl_mem made = create(call);
    if (!made) close(kept);
    return made;
  });
}

void external_import_cached(Table& table) {
  static std::mutex mutex;
  static std::map<std::uintmax_t, cl_mem> by_file;
  change_imports(table, [](const ImportCall& call, auto create) {
    const std::lock_guard lock(mutex);
    cl_mem& cached = by_file[file_behind(call.descriptor())];
    if (cached) {
      close(call.descriptor());
      if (call.error) *call.error = CL_SUCCESS;
    } else {
      cached = create(call);
    }
    if (cached) next.clRetainMemObject(cached);
    return cached;
  });
}

void external_uuid_differs(Table& table) {
  change_answer<&Table::clGetDeviceInfo, CL_DEVICE_UUID_KHR, cl_uchar>(
      table, [](cl_device_id, cl_uchar& first) { first ^= 1; });
}

void semaphore_wait_skipped(Table& table) {
  external_calls_of(table).wait = [](cl_command_queue queue, cl_uint, const cl_semaphore_khr*,
                                     const cl_semaphore_payload_khr*,
                                     auto... rest) { return next.clEnqueueMarkerWithWaitList(queue, rest...); };
}

// The signal goes on a queue of its own, where nothing is ahead of it.
void semaphore_signalled_early(Table& table) {
  external_calls_of(table).signal = [](cl_command_queue queue, cl_uint count, const cl_semaphore_khr* list,
                                       const cl_semaphore_payload_khr* payloads, cl_uint, const cl_event*,
                                       cl_event* event) {
    // Never released, since a driver may wait for a queue as it deletes it.
    cl_command_queue idle =
        queue ? next.clCreateCommandQueue(context_of(queue), device_of(queue), 0, nullptr) : nullptr;
    const cl_int status = next_external.signal(idle, count, list, payloads, 0, nullptr, event);
    if (status == CL_SUCCESS) next.clFlush(idle);
    return status;
  };
}

void semaphore_count_unchecked(Table& table) {
  static constexpr auto lenient = [](auto call, cl_command_queue queue, cl_uint count, auto list, auto payloads,
                                     auto... rest) {
    return count == 0 ? next.clEnqueueMarkerWithWaitList(queue, rest...) : call(queue, count, list, payloads, rest...);
  };
  external_calls_of(table).wait = [](auto... arguments) { return lenient(next_external.wait, arguments...); };
  external_calls_of(table).signal = [](auto... arguments) { return lenient(next_external.signal, arguments...); };
}

}  // namespace

ExternalCalls& external_calls_of(Table& table) {
  table.clGetExtensionFunctionAddressForPlatform = external_address;
  return replaced_external;
}

std::uintmax_t file_behind(int descriptor) {
  struct stat file {};
  return fstat(descriptor, &file) == 0 ? file.st_ino : 0;
}

Faults external_faults() {
  return {
      {"external-acquire-is-stale", hand_over_no_import<&ExternalCalls::acquire>},
      {"external-release-drops-writes", hand_over_no_import<&ExternalCalls::release>},
      {"external-wait-list-ignored", external_wait_list_ignored},
      {"external-accepts-ordinary-buffer", external_accepts_ordinary_buffer},
      {"external-needs-first-thread", external_needs_first_thread},
      {"external-rows-taken-as-packed", external_rows_taken_as_packed},
      {"external-host-pointer-ignored", external_host_pointer_ignored},
      {"external-descriptor-leaked", external_descriptor_leaked},
      {"external-import-cached", external_import_cached},
      {"external-uuid-differs", external_uuid_differs},
      {"semaphore-wait-skipped", semaphore_wait_skipped},
      {"semaphore-signalled-early", semaphore_signalled_early},
      {"semaphore-count-unchecked", semaphore_count_unchecked},
  };
}

}  // namespace clgl::reference
