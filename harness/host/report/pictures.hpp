#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/files.hpp"

namespace clgl {

// The PNG files of one page, each content once, and no more of them than a bug tracker takes as an attachment.
class PictureStore {
 public:
  static constexpr std::uintmax_t max_picture_bytes = 2 << 20;
  static constexpr std::uintmax_t max_total_bytes = 12 << 20;

  // Its place in data_urls(). Nothing if the file is gone, is no PNG or does not fit.
  std::optional<std::size_t> add(const fs::path& file);
  std::vector<std::string> data_urls() const;

 private:
  std::unordered_map<std::string, std::size_t> places_;
  std::uintmax_t total_bytes_ = 0;
};

}  // namespace clgl
