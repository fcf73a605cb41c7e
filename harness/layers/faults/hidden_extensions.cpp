#include "faults/hidden_extensions.hpp"

#include <algorithm>
#include <sstream>

#include "faults/fault.hpp"

namespace clgl::reference {

void hide_extensions(Table& table, std::vector<std::string> names) {
  static const auto& hidden = *new std::vector<std::string>(std::move(names));
  change_descriptions(table, [](cl_uint name, const Reply& reply, auto query, auto handle) -> std::optional<cl_int> {
    if (name == CL_PLATFORM_EXTENSIONS_WITH_VERSION || name == CL_DEVICE_EXTENSIONS_WITH_VERSION) {
      auto versioned = ask_list<cl_name_version>(query, handle, name);
      std::erase_if(versioned, [](const cl_name_version& one) { return std::ranges::count(hidden, one.name) > 0; });
      return reply.with(versioned);
    }
    if (name != CL_PLATFORM_EXTENSIONS && name != CL_DEVICE_EXTENSIONS) return {};
    std::istringstream all(ask_text(query, handle, name));
    std::string shown;
    for (std::string one; all >> one;) {
      if (std::ranges::count(hidden, one) == 0) shown.append(shown.empty() ? "" : " ").append(one);
    }
    return reply.with_text(shown);
  });
}

}  // namespace clgl::reference
