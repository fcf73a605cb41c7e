#pragma once

#include <span>

#include "report/digest.hpp"

// What a reader is told first, on the page and in the terminal.
namespace clgl {

struct Headline {
  std::string sentence;  // answers "is there anything to do?"
  Status look;           // the status whose colour and sign it borrows
};

Headline headline_of(std::span<const Run> runs);

// The order in which devices are shown. The machine's own driver is what the user came for.
enum class Interest { gpu, sharing_device, other_device, reference_driver };
Interest interest_in(const Device& device);

}  // namespace clgl
