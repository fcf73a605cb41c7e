#include "report/pictures.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace clgl {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const auto group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i) bits |= static_cast<unsigned char>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? alphabet[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace

std::optional<std::size_t> PictureStore::add(const fs::path& file) {
  std::string content;
  try {
    content = read_file(file, std::min(max_picture_bytes, max_total_bytes - total_bytes_));
  } catch (const UserError&) {
    return std::nullopt;  // results are often passed on without their pictures
  }
  if (!content.starts_with("\x89PNG")) return std::nullopt;
  const auto [place, is_new] = places_.try_emplace(std::move(content), places_.size());
  if (is_new) total_bytes_ += place->first.size();
  return place->second;
}

std::vector<std::string> PictureStore::data_urls() const {
  std::vector<std::string> urls(places_.size());
  for (const auto& [content, place] : places_) urls[place] = "data:image/png;base64," + base64(content);
  return urls;
}

}  // namespace clgl
