#pragma once

#include <type_traits>

#include "layer/layer.hpp"

namespace clgl::reference {

// Among the arguments of any clEnqueue* function. The count of a wait list stands just before it.
template <class Second, class... Rest>
WaitList wait_list_in(auto first, Second second, Rest... rest) {
  if constexpr (std::is_same_v<Second, const cl_event*>) {
    return second ? WaitList(second, first) : WaitList();
  } else {
    return wait_list_in(second, rest...);
  }
}

}  // namespace clgl::reference
