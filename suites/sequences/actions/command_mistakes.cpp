// Commands and queries that must fail, and must leave a wrapped object as it was.

#include "sequences/engine/world.hpp"

namespace clgl::sequence {
namespace {

struct Subject {
  const Shape& shape;
  const SharingCompute& sharing;
  cl_mem memory;
  // The one that would be right for the object.
  decltype(clEnqueueAcquireGLObjects) hand_over;
};

enum class Held { either, acquired };

Action erring(std::string_view way, std::string_view requirement, void (*attempt)(const Subject&),
              bool (*condition)(const Shape&) = nullptr, Held held = Held::either) {
  return Action{Verb::mistake, way,
                [attempt](World& world, const Step& step) {
                  const ObjectState& object = world.state.object_of(step);
                  world.finish_gl();
                  world.on(step.thread, [&] {
                    attempt({object.shape, world.sharing(object.context), world.object_of(step).views.begin()->second,
                             object.is_acquired ? clEnqueueReleaseGLObjects : clEnqueueAcquireGLObjects});
                  });
                }}
      .where([condition, held](const State& state, const Step& step) {
        const ObjectState& object = state.object_of(step);
        return !object.views.empty() && (held == Held::either || object.is_acquired) &&
               (condition == nullptr || condition(object.shape));
      })
      .checking(requirement);
}

void beside_an_ordinary_buffer(const Subject& it) {
  const auto ordinary = it.sharing.make_buffer(64);
  const std::array<cl_mem, 2> list{it.memory, ordinary};
  EXPECT_CL_ERROR(it.hand_over(it.sharing.queue(), 2, list.data(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
}

void beside_a_null_object(const Subject& it) {
  const std::array<cl_mem, 2> list{it.memory, nullptr};
  EXPECT_CL_ERROR(it.hand_over(it.sharing.queue(), 2, list.data(), 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
}

void with_no_list(const Subject& it) {
  EXPECT_CL_ERROR(it.hand_over(it.sharing.queue(), 1, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

void with_no_queue(const Subject& it) {
  EXPECT_CL_ERROR(it.hand_over(nullptr, 1, &it.memory, 0, nullptr, nullptr), CL_INVALID_COMMAND_QUEUE);
}

void with_no_wait_list(const Subject& it) {
  EXPECT_CL_ERROR(it.hand_over(it.sharing.queue(), 1, &it.memory, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
}

void with_a_null_event(const Subject& it) {
  EXPECT_CL_ERROR(it.hand_over(it.sharing.queue(), 1, &it.memory, 1, cl::Event().address(), nullptr),
                  CL_INVALID_EVENT_WAIT_LIST);
}

void query_with_no_room(const Subject& it) {
  cl_GLenum target = 0;
  EXPECT_CL_ERROR(clGetGLTextureInfo(it.memory, CL_GL_TEXTURE_TARGET, 1, &target, nullptr), CL_INVALID_VALUE);
}

void query_as_a_texture(const Subject& it) {
  cl_GLenum target = 0;
  EXPECT_CL_ERROR(clGetGLTextureInfo(it.memory, CL_GL_TEXTURE_TARGET, sizeof target, &target, nullptr),
                  CL_INVALID_GL_OBJECT);
}

void read_past_the_end(const Subject& it) {
  Bytes room(it.shape.base.width);
  EXPECT_CL_ERROR(
      clEnqueueReadBuffer(it.sharing.queue(), it.memory, CL_TRUE, 1, room.size(), room.data(), 0, nullptr, nullptr),
      CL_INVALID_VALUE);
}

void fill_a_ragged_size(const Subject& it) {
  const cl_ushort pattern = 1;
  EXPECT_CL_ERROR(
      clEnqueueFillBuffer(it.sharing.queue(), it.memory, &pattern, sizeof pattern, 0, 3, 0, nullptr, nullptr),
      CL_INVALID_VALUE);
}

void fill_past_the_edge(const Subject& it) {
  const cl::Colour colour{};
  const cl::Box box{.region = {it.shape.base.width + 1, 1, 1}};
  EXPECT_CL_ERROR(clEnqueueFillImage(it.sharing.queue(), it.memory, &colour, box.origin.data(), box.region.data(), 0,
                                     nullptr, nullptr),
                  CL_INVALID_VALUE);
}

void make_an_event_from_no_fence(const Subject& it) {
  EXPECT_CL_ERROR(clCreateEventFromGLsyncKHR(it.sharing.context(), nullptr, errcode()), CL_INVALID_GL_OBJECT);
}

}  // namespace

Actions command_mistakes() {
  const auto is_a_texture = [](const Shape& s) { return !s.is_buffer() && !s.target->is_renderbuffer(); };
  const auto is_no_texture = [](const Shape& s) { return s.is_buffer() || s.target->is_renderbuffer(); };
  const auto is_a_long_buffer = [](const Shape& s) { return s.is_buffer() && s.base.width >= 4; };
  const auto is_an_image = [](const Shape& s) { return !s.is_buffer(); };
  return {
      erring("ordinary_object", "ACQ-12", beside_an_ordinary_buffer).using_feature(Feature::error_ordinary_object),
      erring("null_object", "ACQ-10", beside_a_null_object),
      erring("no_list", "ACQ-09", with_no_list).using_feature(Feature::error_bad_object_list),
      erring("no_queue", "ACQ-11", with_no_queue),
      erring("no_wait_list", "ACQ-13", with_no_wait_list),
      erring("null_event", "ACQ-14", with_a_null_event).using_feature(Feature::error_null_event),
      erring("no_room", "INFO-22", query_with_no_room, is_a_texture).using_feature(Feature::error_bad_texture_query),
      erring("no_texture", "INFO-20", query_as_a_texture, is_no_texture)
          .using_feature(Feature::error_bad_texture_query),
      erring("read_past_the_end", "BUF-10", read_past_the_end, is_a_long_buffer, Held::acquired),
      erring("ragged_fill", "FILL-15", fill_a_ragged_size, is_a_long_buffer, Held::acquired)
          .using_feature(Feature::error_bad_fill),
      erring("wide_fill", "FILL-32", fill_past_the_edge, is_an_image, Held::acquired)
          .using_feature(Feature::error_bad_fill),
      erring("null_fence", "SYNC-16", make_an_event_from_no_fence)
          .needing(need::extension("cl_khr_gl_event"))
          .using_feature(Feature::error_bad_sync),
  };
}

}  // namespace clgl::sequence
