#pragma once

#include <mustache.hpp>

#include "report/wording.hpp"

namespace clgl {

// What fills a template.
using View = kainjow::mustache::data;
using Views = kainjow::mustache::list;

inline View view_of(std::initializer_list<std::pair<const char*, std::string_view>> texts) {
  View view;
  for (const auto& [key, text] : texts) view.set(key, clean_text(text));
  return view;
}

}  // namespace clgl
