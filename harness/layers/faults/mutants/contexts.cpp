// Mutants of context creation and of clGetGLContextInfoKHR.
#include "faults/application_gl.hpp"
#include "faults/mutants/mutants.hpp"
#include "layer/properties.hpp"

namespace clgl::reference {
namespace {

using List = const cl_context_properties*;

// `condition(list, error)` picks the calls that are refused.
template <cl_int code, class Condition>
void refuse_contexts(Table& table, Condition /*condition*/) {
  change_context_creation(table, [](List list, cl_int* error, auto create) {
    return Condition{}(list, error) ? failure(code, error) : create(list);
  });
}

std::vector<cl_context_properties> platform_alone(List list) {
  return {CL_CONTEXT_PLATFORM, Properties(list).value_of(CL_CONTEXT_PLATFORM), 0};
}

void platform_alone_refused(Table& table) {
  refuse_contexts<CL_INVALID_PLATFORM>(table, [](List list, cl_int*) { return Properties(list).size() == 1; });
}

void user_sync_off_refused(Table& table) {
  refuse_contexts<CL_INVALID_PROPERTY>(
      table, [](List list, cl_int*) { return Properties(list).find(CL_CONTEXT_INTEROP_USER_SYNC) == CL_FALSE; });
}

void context_needs_error_code(Table& table) {
  refuse_contexts<CL_INVALID_VALUE>(table, [](List, const cl_int* error) { return error == nullptr; });
}

void context_needs_current_gl(Table& table) {
  refuse_contexts<CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR>(
      table, [](List list, cl_int*) { return asks_for_gl(list) && !gl_context_is_current(); });
}

template <cl_context_properties value>
void user_sync_ignored(Table& table) {
  change_context_creation(table, [](List list, cl_int*, auto create) {
    Properties kept(list);
    const auto dropped = std::erase_if(
        kept, [](Property one) { return one.name == CL_CONTEXT_INTEROP_USER_SYNC && one.value == value; });
    return dropped > 0 ? create(kept.terminated().data()) : create(list);
  });
}

template <cl_context_properties display>
void binding_ignored(Table& table) {
  change_context_creation(table, [](List list, cl_int*, auto create) {
    return Properties(list).value_of(display) ? create(platform_alone(list).data()) : create(list);
  });
}

void gl_ignored_from_type(Table& table) {
  table.clCreateContextFromType = [](List list, auto... rest) {
    return next.clCreateContextFromType(asks_for_gl(list) ? platform_alone(list).data() : list, rest...);
  };
}

void repeated_device_refused(Table& table) {
  table.clCreateContext = [](List list, cl_uint count, const cl_device_id* devices, auto notify, void* data,
                             cl_int* error) -> cl_context {
    if (devices && count > 1 && devices[0] == devices[1]) return failure(CL_INVALID_DEVICE, error);
    return next.clCreateContext(list, count, devices, notify, data, error);
  };
}

void later_null_device_ignored(Table& table) {
  table.clCreateContext = [](List list, cl_uint count, const cl_device_id* devices, auto... rest) {
    return next.clCreateContext(list, devices && count > 1 && !devices[count - 1] ? count - 1 : count, devices,
                                rest...);
  };
}

void null_list_read_back_with_platform(Table& table) {
  change_context_creation(table, [](List list, cl_int*, auto create) {
    const cl_context_properties chosen[] = {CL_CONTEXT_PLATFORM,
                                            reinterpret_cast<cl_context_properties>(reference_platform()), 0};
    return create(list ? list : chosen);
  });
}

void preferred_user_sync_is_all_ones(Table& table) {
  change_answer<&Table::clGetDeviceInfo, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, cl_bool>(
      table, [](cl_device_id, cl_bool& answer) { answer = ~cl_bool{0}; });
}

void only_named_gl_context_shares(Table& table) {
  table.clCreateFromGLBuffer = [](cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) -> cl_mem {
    const auto list = ask_list<cl_context_properties>(next.clGetContextInfo, context, CL_CONTEXT_PROPERTIES);
    const auto current = reinterpret_cast<cl_context_properties>(current_egl_context());
    if (current && Properties(list.data()).value_of(CL_GL_CONTEXT_KHR) != current)
      return failure(CL_INVALID_GL_OBJECT, error);
    return next.clCreateFromGLBuffer(context, flags, name, error);
  };
}

void context_info_size_is_a_count(Table& table) {
  table.clGetGLContextInfoKHR = [](List list, cl_uint name, size_t capacity, void* value, size_t* size) {
    const cl_int status = next.clGetGLContextInfoKHR(list, name, capacity, value, size);
    if (status == CL_SUCCESS && !value && size) *size /= sizeof(cl_device_id);
    return status;
  };
}

const bool added = add_mutants({
    {"platform-alone-refused", platform_alone_refused},
    {"user-sync-off-refused", user_sync_off_refused},
    {"user-sync-on-ignored", user_sync_ignored<CL_TRUE>},
    {"user-sync-off-ignored", user_sync_ignored<CL_FALSE>},
    {"context-needs-error-code", context_needs_error_code},
    {"context-needs-current-gl", context_needs_current_gl},
    {"glx-properties-ignored", binding_ignored<CL_GLX_DISPLAY_KHR>},
    {"egl-properties-ignored", binding_ignored<CL_EGL_DISPLAY_KHR>},
    {"gl-ignored-from-type", gl_ignored_from_type},
    {"repeated-device-refused", repeated_device_refused},
    {"later-null-device-ignored", later_null_device_ignored},
    {"null-list-read-back-with-platform", null_list_read_back_with_platform},
    {"preferred-user-sync-is-all-ones", preferred_user_sync_is_all_ones},
    {"only-named-gl-context-shares", only_named_gl_context_shares},
    {"context-info-size-is-a-count", context_info_size_is_a_count},
});

}  // namespace
}  // namespace clgl::reference
