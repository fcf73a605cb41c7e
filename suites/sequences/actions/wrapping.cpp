// Wrapping a GL object, asking about the memory object, and releasing it.

#include "sequences/actions/wrapping.hpp"

#include "sequences/engine/place.hpp"
#include "support/image_shape.hpp"

namespace clgl::sequence {

cl_mem_flags flags_for(Access access) {
  return std::array<cl_mem_flags, 3>{CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY}.at(
      static_cast<std::size_t>(access));
}

Wrap::Wrap(World& world, const Step& step)
    : context(world.sharing(step.action->verb == Verb::wrap ? step.context : ClContext::first).context()),
      flags(flags_for(step.access)),
      plane(world.state.object_of(step).plane_named_by(step)),
      name(world.object_of(step).name()) {}

cl_mem Wrap::operator()(cl_int* errcode_ret) const {
  if (plane.face == nullptr) return clCreateFromGLBuffer(context, flags, name, errcode_ret);
  if (plane.face->is_renderbuffer()) return clCreateFromGLRenderbuffer(context, flags, name, errcode_ret);
  return clCreateFromGLTexture(context, flags, plane.face->gl_target, plane.level, name, errcode_ret);
}

namespace {

// What the specification lets a driver refuse.
void decline_if_allowed(World& world, const Step& step, const Wrap& wrap) {
  const ObjectState& object = world.state.object_of(step);
  const cl_int code = cl::last_errcode();
  const bool for_its_level = wrap.plane.level > 0 && (code == CL_INVALID_MIP_LEVEL || code == CL_INVALID_OPERATION);
  const bool for_its_store = object.shape.is_buffer() && object.is_immutable && code != CL_SUCCESS;
  if (for_its_level || for_its_store) throw Declined{};
}

// The later steps size their reads by the model, and would overrun with another size or format.
void expect_the_shape(cl_mem memory, const Shape& shape, gl::Plane plane) {
  checking_for(shape, "TEX-17");
  if (shape.is_buffer()) {
    const std::size_t size = size_of(memory);
    notes::compared(size, shape.base.width);
    if (size != shape.base.width)
      FAIL() << announce(wrong_count(fmt::format("CL_MEM_SIZE is {}", size), size, shape.base.width));
    return;
  }
  require_extent(memory, shape.extent(plane.level));
  checking_for(shape, "TEX-23");
  require_format(memory, *shape.format);
}

using Wrapper = cl::Memory (*)(World& world, const Step& step, const Wrap& wrap);

cl::Memory wrap_plainly(World& world, const Step& step, const Wrap& wrap) {
  if (!world.is_by_gl_sharing()) {
    const Object& object = world.object_of(step);
    const Route& route = world.sharing(step.context).route();
    if (object.buffer) return route.wrap(wrap.context, *object.buffer, wrap.flags);
    if (wrap.plane.face != &object.texture->target()) throw Declined{};
    return route.wrap(wrap.context, *object.texture, wrap.flags, wrap.plane.level);
  }
  cl_mem made = wrap();
  decline_if_allowed(world, step, wrap);
  return created(made);
}

cl::Memory wrap_without_errcode(World& world, const Step& step, const Wrap& wrap) {
  cl_mem made = wrap(nullptr);
  if (made != nullptr) return cl::Memory::adopt(made);
  wrap_plainly(world, step, wrap);
  throw std::runtime_error("the object is wrapped only if errcode_ret is not null");
}

// The specification no longer describes these calls, so they may refuse.
cl::Memory wrap_by_deprecated_call(World& /*world*/, const Step& /*step*/, const Wrap& wrap) {
  const auto create = wrap.plane.face->axes() == 3 ? clCreateFromGLTexture3D : clCreateFromGLTexture2D;
  if (!create.is_exported()) throw Declined{};
  cl_mem made = create(wrap.context, wrap.flags, wrap.plane.face->gl_target, wrap.plane.level, wrap.name, errcode());
  if (cl::last_errcode() != CL_SUCCESS) throw Declined{};
  return created(made);
}

cl::Memory wrap_and_retain(World& world, const Step& step, const Wrap& wrap) {
  cl::Memory memory = wrap_plainly(world, step, wrap);
  const auto count = info<cl_uint>(memory, CL_MEM_REFERENCE_COUNT);
  check(clRetainMemObject(memory));
  check(clReleaseMemObject(memory));
  EXPECT_EQ(info<cl_uint>(memory, CL_MEM_REFERENCE_COUNT), count);
  return memory;
}

Action wrapping(std::string_view way, Wrapper create) {
  return {Verb::wrap, way, [create](World& world, const Step& step) {
            const Shape& shape = world.state.shape_of(step);
            if (shape.format->encoding == Encoding::srgb &&
                !supports_format(world.sharing(step.context), shape.target->image_type, shape.format->cl_format()))
              throw Declined{};
            world.finish_releases();
            world.finish_gl();
            const Wrap wrap(world, step);
            cl::Memory memory;
            world.on(step.thread, [&] { memory = create(world, step, wrap); });
            // A driver may use the thread's GL context to wrap.
            if (sees_gl_objects(step.thread)) world.in_gl(step.thread, [] {});
            expect_the_shape(memory, shape, wrap.plane);
            world.object_of(step).views[step.view] = std::move(memory);
          }};
}

void query_the_memory_object(const Place& place) {
  const cl_mem_object_type type = place.shape.is_buffer() ? CL_MEM_OBJECT_BUFFER : place.plane.face->image_type;
  EXPECT_EQ(info<cl_mem_object_type>(place.memory, CL_MEM_TYPE), type) << cl_names("CL_MEM_TYPE");
  auto* const context = info<cl_context>(place.memory, CL_MEM_CONTEXT);
  notes::compared(context, place.sharing->context());
  if (context != place.sharing->context()) ADD_FAILURE() << "CL_MEM_CONTEXT is not the context that wrapped it";
}

void query_the_flags(World& world, const Step& step) {
  constexpr cl_mem_flags access_bits = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
  EXPECT_EQ(info<cl_mem_flags>(Place(world, step).memory, CL_MEM_FLAGS) & access_bits,
            flags_for(world.state.object_of(step).views.at(step.view).access))
      << cl_names("CL_MEM_FLAGS", "cl_mem_flags");
}

void query_the_gl_object(const Place& place) {
  cl_gl_object_type type = 0;
  cl_GLuint name = 0;
  check(clGetGLObjectInfo(place.memory, &type, &name));
  // The specification gives these two no type.
  if (!place.shape.has_target(GL_TEXTURE_CUBE_MAP) && !place.shape.has_target(GL_TEXTURE_RECTANGLE)) {
    ASSERT_EQ(type, place.shape.is_buffer() ? cl_gl_object_type{CL_GL_OBJECT_BUFFER} : place.plane.face->object_type)
        << cl_names("the GL object's type");
  }
  checking_for(place.shape, "INFO-10");
  EXPECT_EQ(name, place.object.name());
}

void query_the_texture(const Place& place) {
  cl_GLenum target = 0;
  check(clGetGLTextureInfo(place.memory, CL_GL_TEXTURE_TARGET, sizeof target, &target, nullptr));
  ASSERT_EQ(target, place.plane.face->gl_target) << gl_names("CL_GL_TEXTURE_TARGET");
  checking_for(place.shape, "INFO-15");
  cl_GLint level = -1;
  check(clGetGLTextureInfo(place.memory, CL_GL_MIPMAP_LEVEL, sizeof level, &level, nullptr));
  EXPECT_EQ(level, place.plane.level);
}

void unwrap(World& world, const Step& step) {
  cl::Memory memory = std::move(world.object_of(step).views.extract(step.view).mapped());
  world.on(step.thread, [&] { check(clReleaseMemObject(memory.give_up())); });
}

bool suits_a_deprecated_call(const Shape& shape) {
  return shape.has_levels() && (shape.target->image_type == CL_MEM_OBJECT_IMAGE2D || shape.has_target(GL_TEXTURE_3D));
}

}  // namespace

Actions wrapping_actions() {
  return {
      wrapping("", wrap_plainly),
      wrapping("no_errcode", wrap_without_errcode).marked({Mark::gl_sharing}).checking("TEX-37"),
      wrapping("retained", wrap_and_retain).checking("HND-31"),
      wrapping("deprecated", wrap_by_deprecated_call)
          .where(shape_is(suits_a_deprecated_call))
          .marked({Mark::gl_sharing})
          .using_feature(Feature::deprecated_wrap)
          .checking("TEX-85"),
      cl_use(Verb::query, "", query_the_memory_object),
      {Verb::query, "flags", query_the_flags},
      cl_use(Verb::query, "gl_object", query_the_gl_object).marked({Mark::gl_sharing}).checking("INFO-05"),
      cl_use(Verb::query, "texture", query_the_texture)
          .where(shape_is([](const Shape& s) { return !s.is_buffer() && !s.target->is_renderbuffer(); }))
          .marked({Mark::gl_sharing})
          .checking("INFO-14"),
      {Verb::unwrap, "", unwrap},
  };
}

}  // namespace clgl::sequence
