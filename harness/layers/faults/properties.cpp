#include "layer/properties.hpp"

#include <mutex>

#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

using PropertyList = const cl_context_properties*;

cl_context create_without(PropertyList list, auto create, auto is_dropped) {
  if (!list) return create(list);
  Properties kept(nullptr);
  for (const Property& property : Properties(list)) {
    if (!is_dropped(property, kept)) kept.push_back(property);
  }
  return create(kept.terminated().data());
}

void crash_in_sharing_context(Table& table) {
  change_context_creation(table, [](PropertyList list, cl_int*, auto create) {
    if (asks_for_gl(list)) crash();
    return create(list);
  });
}

void crash_on_egl(Table& table) {
  change_context_creation(table, [](PropertyList list, cl_int*, auto create) {
    if (Properties(list).value_of(CL_EGL_DISPLAY_KHR)) crash();
    return create(list);
  });
}

void refuse_all_gl(Table& table) {
  change_context_creation(table, [](PropertyList list, cl_int* error, auto create) {
    return asks_for_gl(list) ? failure(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, error) : create(list);
  });
  table.clGetGLContextInfoKHR = [](auto...) { return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR; };
}

void unlisted_error_code(Table& table) {
  change_context_creation(table, [](PropertyList list, cl_int* error, auto create) {
    cl_context context = create(list);
    return context || !asks_for_gl(list) ? context : failure(-9999, error);
  });
}

void platform_must_come_first(Table& table) {
  change_context_creation(table, [](PropertyList list, cl_int* error, auto create) {
    const bool late = Properties(list).find(CL_CONTEXT_PLATFORM) && list[0] != CL_CONTEXT_PLATFORM;
    return late ? failure(CL_INVALID_PLATFORM, error) : create(list);
  });
}

void repeated_property_accepted(Table& table) {
  change_context_creation(table, [](PropertyList list, cl_int*, auto create) {
    return create_without(list, create, [](Property one, const Properties& kept) { return kept.find(one.name); });
  });
}

void bad_gl_context_accepted(Table& table) {
  change_context_creation(table, [](PropertyList list, cl_int* error, auto create) {
    cl_context context = create(list);
    if (!error || *error != CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR) return context;
    return create_without(list, create,
                          [](Property one, const Properties&) { return one.name != CL_CONTEXT_PLATFORM; });
  });
}

void properties_truncated(Table& table) {
  table.clGetContextInfo = [](cl_context context, cl_uint name, size_t capacity, void* value, size_t* size) {
    if (name != CL_CONTEXT_PROPERTIES || !shares_with_gl(context)) {
      return next.clGetContextInfo(context, name, capacity, value, size);
    }
    auto list = ask_list<cl_context_properties>(next.clGetContextInfo, context, name);
    for (cl_context_properties& word : list) word = static_cast<cl_int>(word);
    return Reply{capacity, value, size}.with(list);
  };
}

template <size_t kibibytes, int period>
void leak_with_contexts(Table& table) {
  change_context_creation(table, [](PropertyList list, cl_int*, auto create) {
    static auto& leaked = *new std::vector<std::vector<char>>;
    static int contexts = 0;
    static std::mutex mutex;
    if (asks_for_gl(list)) {
      const std::scoped_lock lock(mutex);
      if (++contexts % period == 0) leaked.emplace_back(kibibytes * 1024, 1);
    }
    return create(list);
  });
}

void user_data_unchecked(Table& table) {
  table.clCreateContext = [](PropertyList list, cl_uint count, const cl_device_id* devices, auto notify, void* data,
                             cl_int* error) {
    return next.clCreateContext(list, count, devices, notify, notify ? data : nullptr, error);
  };
}

void type_zero_accepted(Table& table) {
  table.clCreateContextFromType = [](PropertyList list, cl_device_type type, auto... rest) {
    return next.clCreateContextFromType(list, type == 0 ? CL_DEVICE_TYPE_DEFAULT : type, rest...);
  };
}

void refused_gl_said_to_suit(Table& table) {
  refuse_all_gl(table);
  table.clGetGLContextInfoKHR = next.clGetGLContextInfoKHR;
}

}  // namespace

Faults property_faults() {
  return {
      {"crash-in-sharing-context", crash_in_sharing_context},
      {"crash-on-egl", crash_on_egl},
      {"refuse-all-gl", refuse_all_gl},
      {"unlisted-error-code", unlisted_error_code},
      {"platform-must-come-first", platform_must_come_first},
      {"repeated-property-accepted", repeated_property_accepted},
      {"bad-gl-context-accepted", bad_gl_context_accepted},
      {"properties-truncated", properties_truncated},
      {"leak-per-context", leak_with_contexts<8192, 1>},
      {"leak-a-little-per-context", leak_with_contexts<24, 1>},
      {"leak-now-and-then", leak_with_contexts<2048, 8>},
      {"user-data-unchecked", user_data_unchecked},
      {"refused-gl-said-to-suit", refused_gl_said_to_suit},
      {"type-zero-accepted", type_zero_accepted},
  };
}

}  // namespace clgl::reference
