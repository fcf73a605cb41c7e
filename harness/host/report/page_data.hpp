#pragma once

#include <span>

#include "results/run.hpp"

namespace clgl {

// What the page's script shows, as JSON that is safe inside a <script> element. page/model.js reads it.
std::string page_data(std::span<const Run> runs);

}  // namespace clgl
