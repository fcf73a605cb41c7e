// Multisample textures, kept as 2D arrays in which plane `layer * samples + sample` holds one sample of each texel.
#pragma once

#include "reference/gl/object.hpp"

namespace clgl::reference {

// More than are used, so that a kernel can tell both the layers and the samples from it. See driver/prelude.cl.
inline size_t planes_for_samples(const Storage& storage) { return (2 * storage.extent.depth - 1) * storage.samples; }

// `kept` is the format of `to`.
void read_samples(const Gl& gl, const GlObject& texture, const Storage& storage, const TexelFormat& kept,
                  const Mapping& to);

}  // namespace clgl::reference
