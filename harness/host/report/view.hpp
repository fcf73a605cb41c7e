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

// A template for others to include as {{>name}}.
inline View partial_of(std::string_view mustache) {
  return kainjow::mustache::partial([mustache] { return std::string(mustache); });
}

inline std::string rendered(std::string_view mustache, const View& view) {
  return kainjow::mustache::mustache(std::string(mustache)).render(view);
}

}  // namespace clgl
