#include "report/route_table.hpp"

#include <fmt/ranges.h>

#include "base/lists.hpp"
#include "report/wording.hpp"

namespace clgl {
namespace {

std::string why_not(const Device& device, Passage passage) {
  if (!passage.exists())
    return passage.route == RouteName::egl_image ? "it needs EGL" : "clgl has no Win32 handles or IOSurfaces";
  return sharing_state(device.winsys.at(passage.winsys).by(passage.route));
}

std::string route_row(const Device& device, RouteName route) {
  std::string row = fmt::format("  {:12}", name_of(route));
  std::vector<std::string> reasons;
  std::map<std::string, std::vector<std::string_view>> window_systems_with;
  for (const auto& [winsys, gl] : device.winsys) {
    row += fmt::format("{:6}", gl.shares(route) ? "yes" : "no");
    if (gl.shares(route)) continue;
    const std::string reason = why_not(device, {route, winsys});
    append_if_new(reasons, reason);
    window_systems_with[reason].push_back(name_of(winsys));
  }
  for (auto& reason : reasons) reason = fmt::format("{}: {}", fmt::join(window_systems_with[reason], ", "), reason);
  return fmt::format("  {}\n", trimmed(fmt::format("{}{}", row, fmt::join(reasons, "; "))));
}

}  // namespace

std::string route_table(const Device& device) {
  std::string heading = fmt::format("{:12}", "route");
  for (const auto& [winsys, gl] : device.winsys) heading += fmt::format("{:6}", name_of(winsys));
  std::string table = fmt::format("  {}\n", trimmed(heading));
  for (const RouteName route : every_route) table += route_row(device, route);
  return table;
}

std::string related_extensions(const Device& device) {
  constexpr std::array words{"_gl_",      "_egl_",         "external_",    "dma_buf",
                             "semaphore", "import_memory", "depth_images", "_uuid"};
  std::vector<std::string_view> related;
  for (const auto& name : device.extensions) {
    if (std::ranges::any_of(words, [&](const char* word) { return contains_any_case(name, word); }))
      related.push_back(name);
  }
  std::ranges::sort(related);
  const bool has_dma_buf =
      std::ranges::any_of(related, [](std::string_view name) { return name.ends_with("dma_buf"); });
  return fmt::format("  related extensions: {}{}\n", related.empty() ? "none" : fmt::to_string(fmt::join(related, " ")),
                     has_dma_buf ? "" : "; the driver lists none for dma-buf");
}

}  // namespace clgl
