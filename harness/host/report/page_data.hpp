#pragma once

#include <span>

#include "report/history.hpp"

namespace clgl {

// What the page's script shows, as JSON that is safe inside a <script> element. page/model.js reads it.
std::string page_data(std::span<const Run> runs, std::span<const History> histories);

}  // namespace clgl
