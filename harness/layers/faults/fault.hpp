// A fault replaces a few entries of the table, and calls the correct driver through `next`.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "layer/layer.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"

namespace clgl::reference {

struct Fault {
  std::string_view name;  // as in common/catalogue/faults.tsv, which describes it
  void (*plant)(Table&);
};

using Faults = std::vector<Fault>;

Faults external_faults();
Faults property_faults();
Faults version_faults();
Faults fill_faults();
Faults handle_faults();
Faults threading_faults();
Faults buffer_faults();
Faults texture_faults();
Faults renderbuffer_faults();
Faults depth_and_multisample_faults();
Faults acquire_faults();
Faults sync_faults();
Faults info_faults();
Faults history_faults();
Faults egl_faults();
Faults legal_drivers();

Faults all_faults();

[[noreturn]] void crash();
[[noreturn]] void hang();

// Whether the list has a GL context in it, and whether a context was made with such a list.
bool asks_for_gl(const cl_context_properties* list);
bool shares_with_gl(cl_context context);

// Zero for an object that is not shared.
cl_gl_object_type gl_type_of(cl_mem memory);

// Wraps both ways to make a context. `change(list, error, create)` may call `create(list)`.
template <class Change>
void change_context_creation(Table& table, Change /*change*/) {
  using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);
  using List = const cl_context_properties*;
  table.clCreateContext = [](List list, cl_uint count, const cl_device_id* devices, Notify notify, void* data,
                             cl_int* error) -> cl_context {
    return Change{}(list, error,
                    [&](List used) { return next.clCreateContext(used, count, devices, notify, data, error); });
  };
  table.clCreateContextFromType = [](List list, cl_device_type type, Notify notify, void* data,
                                     cl_int* error) -> cl_context {
    return Change{}(list, error,
                    [&](List used) { return next.clCreateContextFromType(used, type, notify, data, error); });
  };
}

// Wraps the platform's and the device's queries, where `change(name, reply, query, handle)` gives a status or nothing.
template <class Change>
void change_descriptions(Table& table, Change /*change*/) {
  static constexpr auto answer = [](auto query, auto handle, cl_uint name, const Reply& reply) {
    const std::optional<cl_int> changed = is_reference(handle) ? Change{}(name, reply, query, handle) : std::nullopt;
    return changed ? *changed : query(handle, name, reply.capacity, reply.value, reply.size);
  };
  table.clGetPlatformInfo = [](cl_platform_id platform, cl_uint name, size_t capacity, void* value, size_t* size) {
    return answer(next.clGetPlatformInfo, platform, name, {capacity, value, size});
  };
  table.clGetDeviceInfo = [](cl_device_id device, cl_uint name, size_t capacity, void* value, size_t* size) {
    return answer(next.clGetDeviceInfo, device, name, {capacity, value, size});
  };
}

// Lets a query through, and then changes its answer to `name` in place.
template <auto entry, cl_uint name, class Value, class Change>
void change_answer(Table& table, Change /*change*/) {
  table.*entry = [](auto handle, cl_uint asked, size_t capacity, void* value, size_t* size) {
    const cl_int status = (next.*entry)(handle, asked, capacity, value, size);
    if (status == CL_SUCCESS && asked == name && value && capacity >= sizeof(Value)) {
      Change{}(handle, *static_cast<Value*>(value));
    }
    return status;
  };
}

// For an acquire or a release.
template <auto entry>
void ignore_wait_list(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint, const cl_event*,
                    cl_event* event) { return (next.*entry)(queue, count, list, 0, nullptr, event); };
}

}  // namespace clgl::reference
