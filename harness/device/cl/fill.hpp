#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "cl/program.hpp"

namespace clgl::cl {

enum class FillPath { native, kernel };

struct Filled {
  FillPath path;
  Event done;
};

// Origin and region as clEnqueueFillImage takes them.
struct Box {
  std::array<std::size_t, 3> origin{0, 0, 0};
  std::array<std::size_t, 3> region{1, 1, 1};
};

// Four floats, ints or unsigned ints, whichever the image's channel type takes.
union Colour {
  cl_float4 as_float;
  cl_int4 as_int;
  cl_uint4 as_uint;
};

// The path to try first on this queue. It is chosen before calling, since a 1.1 driver has nothing behind a 1.2 call.
FillPath preferred_fill_path(cl_command_queue queue);

class FillStock;

// Fills on any device of one context, from OpenCL 1.1 on: with the native call where it exists and works, and
// otherwise with a kernel that gives the same bytes. Threads may share one. Errors are thrown as cl::Error.
//
// A fill releases nothing but events, so it is safe while a user event is unset. If a Filler ends before its fills, its
// kernels and scratch memory wait for the context's next Filler, or for release_finished().
class Filler {
 public:
  explicit Filler(cl_context context);
  Filler(const Filler&) = delete;
  Filler& operator=(const Filler&) = delete;
  ~Filler();

  // Releases what earlier Fillers left behind for fills that have ended since. A Filler that outlasts its own fills
  // does this as it ends.
  static void release_finished();

  // The pattern has 1, 2, 4 ... 128 bytes, and divides the offset and the size.
  Filled fill(cl_command_queue queue, cl_mem buffer, std::span<const std::byte> pattern, std::size_t offset,
              std::size_t size, WaitList after = {});
  Filled fill(cl_command_queue queue, cl_mem image, const Colour& colour, const Box& box, WaitList after = {});

  Event fill_with_kernel(cl_command_queue queue, cl_mem buffer, std::span<const std::byte> pattern, std::size_t offset,
                         std::size_t size, WaitList after = {});
  Event fill_with_kernel(cl_command_queue queue, cl_mem image, const Colour& colour, const Box& box,
                         WaitList after = {});

 private:
  std::unique_ptr<FillStock> stock_;
};

}  // namespace clgl::cl
