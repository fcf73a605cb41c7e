#include "support/host_commands.hpp"

namespace clgl {

Cases<HostCommand> host_commands(const HostCommandRows& rows) {
  return {{"read", HostCommand::read, covers(rows.read)},
          {"write", HostCommand::write, covers(rows.write)},
          {"copy_from", HostCommand::copy_from, covers(rows.copy)},
          {"copy_to", HostCommand::copy_to, covers(rows.copy)},
          {"copy_to_buffer", HostCommand::copy_to_buffer, covers(rows.copy_to_buffer)},
          {"copy_from_buffer", HostCommand::copy_from_buffer, covers(rows.copy_from_buffer)},
          {"map", HostCommand::map, covers(rows.map)},
          {"fill", HostCommand::fill, covers(rows.fill)}};
}

namespace {

// Enough for a driver that moves each sample of a texel.
constexpr std::size_t room_for_a_texel = 1024;

cl_int try_host_command(cl_command_queue queue, HostCommand command, cl_mem image, cl_mem other, cl_mem buffer) {
  const cl::Box texel;
  const std::size_t* origin = texel.origin.data();
  const std::size_t* region = texel.region.data();
  Bytes room(room_for_a_texel);
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
  switch (command) {
    case HostCommand::read:
      return clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, room.data(), 0, nullptr, nullptr);
    case HostCommand::write:
      return clEnqueueWriteImage(queue, image, CL_TRUE, origin, region, 0, 0, room.data(), 0, nullptr, nullptr);
    case HostCommand::copy_from:
      return clEnqueueCopyImage(queue, image, other, origin, origin, region, 0, nullptr, nullptr);
    case HostCommand::copy_to:
      return clEnqueueCopyImage(queue, other, image, origin, origin, region, 0, nullptr, nullptr);
    case HostCommand::copy_to_buffer:
      return clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region, 0, 0, nullptr, nullptr);
    case HostCommand::copy_from_buffer:
      return clEnqueueCopyBufferToImage(queue, buffer, image, 0, origin, region, 0, nullptr, nullptr);
    case HostCommand::fill: return clEnqueueFillImage(queue, image, room.data(), origin, region, 0, nullptr, nullptr);
    case HostCommand::map: break;
  }
  clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, origin, region, &row_pitch, &slice_pitch, 0, nullptr, nullptr,
                    errcode());
  return cl::last_errcode();
}

}  // namespace

void expect_invalid_operation(const Compute& compute, HostCommand command, cl_mem image, cl_mem other) {
  const auto buffer = compute.make_buffer(room_for_a_texel);
  EXPECT_CL_ERROR(try_host_command(compute.queue(), command, image, other, buffer), CL_INVALID_OPERATION);
}

}  // namespace clgl
