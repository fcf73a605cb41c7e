#pragma once

#include <algorithm>
#include <vector>

namespace clgl {

template <class List, class T>
bool contains(const List& list, const T& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

template <class T>
void append_if_new(std::vector<T>& list, T value) {
  if (!contains(list, value)) list.push_back(std::move(value));
}

template <class T>
void append_each_new(std::vector<T>& list, const std::vector<T>& more) {
  for (const auto& value : more) append_if_new(list, value);
}

}  // namespace clgl
