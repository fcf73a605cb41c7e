#pragma once

#include "fixture/test.hpp"

// The commands that depth-stencil and multisample images refuse.
namespace clgl {

enum class HostCommand { read, write, copy_from, copy_to, copy_to_buffer, copy_from_buffer, map, fill };

// The requirement that each call breaks.
struct HostCommandRows {
  const char* read;
  const char* write;
  const char* copy;
  const char* copy_to_buffer;
  const char* copy_from_buffer;
  const char* map;
  const char* fill;
};

Cases<HostCommand> host_commands(const HostCommandRows& rows);

// Tries it on one texel. `other` is the other end of a copy between images.
void expect_invalid_operation(const Compute& compute, HostCommand command, cl_mem image, cl_mem other);

}  // namespace clgl
