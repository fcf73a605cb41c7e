#pragma once

#include <chrono>

#include "catalogue/device.hpp"
#include "repro/program.hpp"

namespace clgl::repro {

// What a program needs to know besides its steps.
struct Setting {
  Device device;
  std::optional<Winsys> winsys;
  Environment gl_environment;  // selects the GL device
  std::chrono::seconds time_limit{60};
};

// What programs print, by which a trial knows how they fared.
inline constexpr std::string_view passed_words = "PASSED";
inline constexpr std::string_view calling_words = "Calling ";
inline constexpr std::chrono::seconds time_for_one_call{5};

struct Listing {
  std::string text;
  // The lines of the step that fails, from 1.
  std::size_t first_line_of_failure = 0;
  std::size_t last_line_of_failure = 0;
};

// The whole C file. `head` is the comment that it opens with. Throws NotReproducible.
Listing listing_of(const Program& program, const Setting& setting, const std::string& head = "");

}  // namespace clgl::repro
