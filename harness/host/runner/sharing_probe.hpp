#pragma once

#include "runner/subject.hpp"

namespace clgl::runner {

// Tries sharing in throwaway workers, and fills in what the subject knows of each window system. Where the default
// GL device does not share with a GPU, the others are tried. `gl_device`, unless empty, picks one by its name or
// renderer instead.
void probe_sharing(Subject& subject, std::span<const Winsys> window_systems, const std::string& gl_device,
                   Seconds patience);

// Then the other routes, each with the GL device that was found for its window system.
void probe_routes(Subject& subject, std::span<const RouteName> routes, Seconds patience);

// Whether a fresh worker can still move bytes through the device. If not, why.
std::optional<std::string> why_dead(const Subject& subject, Seconds patience);

}  // namespace clgl::runner
