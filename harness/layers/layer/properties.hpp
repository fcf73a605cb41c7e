#pragma once

#include <CL/cl.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace clgl::reference {

struct Property {
  cl_context_properties name;
  cl_context_properties value;
};

// A context's property list, in the order given.
struct Properties : std::vector<Property> {
  explicit Properties(const cl_context_properties* list) {
    for (; list && *list; list += 2) push_back({list[0], list[1]});
  }

  std::optional<cl_context_properties> find(cl_context_properties name) const {
    const auto found = std::find_if(begin(), end(), [&](const Property& one) { return one.name == name; });
    return found == end() ? std::nullopt : std::optional(found->value);
  }

  // Zero is the default of every property.
  cl_context_properties value_of(cl_context_properties name) const { return find(name).value_or(0); }

  std::vector<cl_context_properties> terminated() const {
    std::vector<cl_context_properties> list;
    for (const Property& property : *this) list.insert(list.end(), {property.name, property.value});
    list.push_back(0);
    return list;
  }
};

}  // namespace clgl::reference
