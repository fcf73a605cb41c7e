// Copies from one of a program's objects to another, in GL and in OpenCL.

#include "sequences/actions/drawing.hpp"

namespace clgl::sequence {
namespace {

// Between two images, or two buffers, it is the part that both boxes hold. Otherwise it is the image's box, and as many
// bytes from the buffer's origin on.
std::pair<cl::Box, cl::Box> boxes_for(const State& state, const Step& step) {
  std::array boxes{state.object_of(step, 0).box_for(step), state.object_of(step, 1).box_for(step)};
  const std::array is_buffer{state.shape_of(step, 0).is_buffer(), state.shape_of(step, 1).is_buffer()};
  if (is_buffer[0] == is_buffer[1]) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      boxes[0].region[axis] = boxes[1].region[axis] = std::min(boxes[0].region[axis], boxes[1].region[axis]);
  } else {
    const std::size_t image = is_buffer[0] ? 1 : 0;
    const auto [width, height, depth] = boxes[image].region;
    const std::size_t texel_bytes = state.shape_of(step, image).format->texel_bytes();
    boxes[1 - image].origin[0] -= boxes[1 - image].origin[0] % texel_bytes;
    boxes[1 - image].region[0] = width * height * depth * texel_bytes;
  }
  return {boxes[0], boxes[1]};
}

using Copy = void (*)(const Place& from, const Place& to);

void copy_between(World& world, const Step& step, Copy copy) {
  Place from(world, step, 0);
  Place to(world, step, 1);
  std::tie(from.box, to.box) = boxes_for(world.state, step);
  copy(from, to);
  to.expect_from_now_on(to.holding(from.expected().bytes()));
}

Action gl_copying(std::string_view way, Copy copy) {
  return gl_action(Verb::gl_copy, way, [copy](World& world, const Step& step) {
    for (const ObjectName name : step.objects) world.objects.at(name).bind();
    copy_between(world, step, copy);
  });
}

Action cl_copying(std::string_view way, Copy copy) {
  return Action{Verb::cl_copy, way,
                [copy](World& world, const Step& step) {
                  for (const ObjectName name : step.objects) {
                    cl_mem memory = world.objects.at(name).views.at(step.view);
                    if (!world.state.objects().at(name).shape.is_buffer() &&
                        cl::image_info<cl_image_format>(memory, CL_IMAGE_FORMAT).image_channel_order == CL_BGRA)
                      throw Declined{};
                  }
                  world.on(step.thread, [&] { copy_between(world, step, copy); });
                }}
      .marked({Mark::copy});
}

void gl_buffer_to_buffer(const Place& from, const Place& to) {
  glBindBuffer(GL_COPY_READ_BUFFER, from.object.name());
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, static_cast<GLintptr>(from.offset()),
                      static_cast<GLintptr>(to.offset()), static_cast<GLsizeiptr>(to.bytes()));
}

void gl_image_to_image(const Place& from, const Place& to) {
  copy_image(from.texture(), from.plane, from.box, to.texture(), to.plane, to.box.origin);
}

void gl_buffer_to_image(const Place& from, const Place& to) {
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, from.object.name());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  to.texture().write_box(to.plane, to.box, reinterpret_cast<const void*>(from.offset()));
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void gl_image_to_buffer(const Place& from, const Place& to) {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, to.object.name());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTexImage(from.plane.face->gl_target, from.plane.level, from.format().transfer_format(),
                from.format().transfer_type(), nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void cl_buffer_to_buffer(const Place& from, const Place& to) {
  check(clEnqueueCopyBuffer(to.queue, from.memory, to.memory, from.offset(), to.offset(), to.bytes(), 0, nullptr,
                            nullptr));
}

void cl_image_to_image(const Place& from, const Place& to) {
  check(clEnqueueCopyImage(to.queue, from.memory, to.memory, from.box.origin.data(), to.box.origin.data(),
                           to.box.region.data(), 0, nullptr, nullptr));
}

void cl_buffer_to_image(const Place& from, const Place& to) {
  check(clEnqueueCopyBufferToImage(to.queue, from.memory, to.memory, from.offset(), to.box.origin.data(),
                                   to.box.region.data(), 0, nullptr, nullptr));
}

void cl_image_to_buffer(const Place& from, const Place& to) {
  check(clEnqueueCopyImageToBuffer(to.queue, from.memory, to.memory, from.box.origin.data(), from.box.region.data(),
                                   to.offset(), 0, nullptr, nullptr));
}

bool are_buffers(const State& state, const Step& step) {
  return state.shape_of(step, 0).is_buffer() && state.shape_of(step, 1).is_buffer();
}

bool are_like_images(const State& state, const Step& step) {
  const Shape& from = state.shape_of(step, 0);
  const Shape& to = state.shape_of(step, 1);
  if (from.is_buffer() || to.is_buffer() || from.format != to.format) return false;
  return step.action->verb == Verb::cl_copy ? from.target->image_type == to.target->image_type
                                            : may_copy_image(from) && may_copy_image(to);
}

template <std::size_t image>
bool are_image_and_buffer(const State& state, const Step& step) {
  const Shape& shape = state.shape_of(step, image);
  const Shape& buffer = state.shape_of(step, 1 - image);
  if (shape.is_buffer() || !buffer.is_buffer() || !takes_any_bits(*shape.format)) return false;
  const cl::Box range = std::get<1 - image>(boxes_for(state, step));
  return range.origin[0] + range.region[0] <= buffer.base.width &&
         (step.action->verb == Verb::cl_copy || shape.has_levels());
}

}  // namespace

Actions copy_actions() {
  return {
      gl_copying("", gl_buffer_to_buffer).where(are_buffers),
      gl_copying("images", gl_image_to_image).where(are_like_images).needing(can_copy_images()),
      gl_copying("unpack", gl_buffer_to_image).where(are_image_and_buffer<1>),
      gl_copying("pack", gl_image_to_buffer)
          .where(are_image_and_buffer<0>)
          .needing(need::gl(3, 3))
          .marked({Mark::whole}),
      cl_copying("", cl_buffer_to_buffer).where(are_buffers),
      cl_copying("images", cl_image_to_image).where(are_like_images),
      cl_copying("to_image", cl_buffer_to_image).where(are_image_and_buffer<1>).marked({Mark::via_buffer}),
      cl_copying("to_buffer", cl_image_to_buffer)
          .where(are_image_and_buffer<0>)
          .marked({Mark::via_buffer})
          .using_feature(Feature::image_to_buffer_offset),
  };
}

}  // namespace clgl::sequence
