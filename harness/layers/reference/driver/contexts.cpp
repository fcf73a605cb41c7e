// Property lists, context creation and clGetGLContextInfoKHR. The base driver never sees the application's list.
#include <algorithm>
#include <set>

#include "check/properties.hpp"
#include "layer/properties.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/records.hpp"
#include "reference/findings.hpp"

namespace clgl::reference {
namespace {

using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

using checks::display_properties;

bool names_reference_platform(const Properties& properties) {
  return is_reference(reinterpret_cast<cl_platform_id>(properties.value_of(CL_CONTEXT_PLATFORM)));
}

void require_valid_names(const Properties& properties, cl_int code) {
  std::set<cl_context_properties> unused{CL_CONTEXT_PLATFORM, CL_CONTEXT_INTEROP_USER_SYNC, CL_GL_CONTEXT_KHR};
  unused.insert(std::begin(display_properties), std::end(display_properties));
  for (const Property& property : properties) require(unused.erase(property.name) == 1, code);
}

// Nothing, if every GL property has its default.
std::optional<GlHandles> gl_handles(const Properties& properties) {
  refuse_if(checks::check_one_window_system(properties), CL_INVALID_OPERATION);
  refuse_if(checks::check_display_given(properties), CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  for (cl_context_properties name : display_properties) {
    if (const auto display = properties.value_of(name))
      return GlHandles{name, display, properties.value_of(CL_GL_CONTEXT_KHR)};
  }
  return std::nullopt;
}

std::optional<GlHandles> validate_for_creation(const Properties& properties) {
  require_valid_names(properties, CL_INVALID_PROPERTY);
  require(properties.find(CL_CONTEXT_PLATFORM) != 0 && names_reference_platform(properties), CL_INVALID_PLATFORM);
  const auto handles = gl_handles(properties);
  if (const auto user_sync = properties.find(CL_CONTEXT_INTEROP_USER_SYNC)) {
    require(!handles && (*user_sync == CL_TRUE || *user_sync == CL_FALSE), CL_INVALID_PROPERTY);
  }
  return handles;
}

cl_context create_reference_context(const cl_context_properties* list, const std::vector<cl_device_id>& devices,
                                    Notify notify, void* user_data) {
  const Properties properties(list);
  const auto handles = validate_for_creation(properties);
  require(notify || !user_data, CL_INVALID_VALUE);
  auto record = std::make_shared<ContextRecord>();
  if (list) record->properties = properties.terminated();
  if (handles) record->group = std::make_shared<ShareGroup>(*handles);

  const cl_context_properties plain[] = {CL_CONTEXT_PLATFORM,
                                         reinterpret_cast<cl_context_properties>(reference_platform()), 0};
  cl_context context =
      checked(next.clCreateContext, plain, static_cast<cl_uint>(devices.size()), devices.data(), notify, user_data);
  records().contexts.add(context, std::move(record));
  return context;
}

cl_context CL_API_CALL create_context(const cl_context_properties* list, cl_uint count, const cl_device_id* devices,
                                      Notify notify, void* user_data, cl_int* error) {
  const bool names_device = devices && count > 0 && devices[0];
  if (!(names_device ? is_reference(devices[0]) : names_reference_platform(Properties(list)))) {
    return next.clCreateContext(list, count, devices, notify, user_data, error);
  }
  return created(error, [&] {
    require(devices && count > 0, CL_INVALID_VALUE);
    std::vector<cl_device_id> distinct;
    for (cl_device_id device : std::span(devices, count)) {
      require(is_reference(device), CL_INVALID_DEVICE);
      if (std::count(distinct.begin(), distinct.end(), device) == 0) distinct.push_back(device);
    }
    return create_reference_context(list, distinct, notify, user_data);
  });
}

cl_context CL_API_CALL create_context_from_type(const cl_context_properties* list, cl_device_type type, Notify notify,
                                                void* user_data, cl_int* error) {
  if (!names_reference_platform(Properties(list))) {
    return next.clCreateContextFromType(list, type, notify, user_data, error);
  }
  return created(error, [&] { return create_reference_context(list, reference_devices(type), notify, user_data); });
}

cl_int CL_API_CALL get_context_info(cl_context context, cl_context_info name, size_t capacity, void* value,
                                    size_t* size) {
  const auto record = name == CL_CONTEXT_PROPERTIES ? records().contexts.find(context) : nullptr;
  if (!record) return next.clGetContextInfo(context, name, capacity, value, size);
  return Reply{capacity, value, size}.with(record->properties);
}

cl_int CL_API_CALL get_gl_context_info(const cl_context_properties* list, cl_gl_context_info name, size_t capacity,
                                       void* value, size_t* size) {
  const Properties properties(list);
  if (!names_reference_platform(properties)) return next.clGetGLContextInfoKHR(list, name, capacity, value, size);
  return error_code_of([&] {
    require_valid_names(properties, CL_INVALID_VALUE);
    const bool current = name == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR;
    require(current || name == CL_DEVICES_FOR_GL_CONTEXT_KHR, CL_INVALID_VALUE);
    const auto handles = gl_handles(properties);
    if (!handles) throw Refusal{CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR};
    const ShareGroup proof_that_it_shares(*handles);
    check(Reply{capacity, value, size}.with(reference_devices(current ? CL_DEVICE_TYPE_DEFAULT : CL_DEVICE_TYPE_ALL)));
  });
}

}  // namespace

std::shared_ptr<ShareGroup> share_group_of(cl_context context) {
  const auto record = records().contexts.find(context);
  require(record && record->group, CL_INVALID_CONTEXT);
  return record->group;
}

void install_contexts(Table& table) {
  table.clCreateContext = create_context;
  table.clCreateContextFromType = create_context_from_type;
  table.clGetContextInfo = get_context_info;
  table.clGetGLContextInfoKHR = get_gl_context_info;
}

}  // namespace clgl::reference
