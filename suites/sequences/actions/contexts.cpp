// The ways to make a second OpenCL context for the same share group.

#include "sequences/engine/world.hpp"
#include "support/creation.hpp"

namespace clgl::sequence {
namespace {

using Making = cl::Context (*)(cl_device_id device, cl::Properties& given, const gl::Context& named);

cl::Context from_devices(cl_device_id device, cl::Properties& given, const gl::Context& /*named*/) {
  return make_context(device, given);
}

cl::Context from_type(cl_device_id device, cl::Properties& given, const gl::Context& /*named*/) {
  if (!errors_for_other_devices(Creation::from_type, device).empty()) throw Declined{};
  return created(create_context(Creation::from_type, device, given));
}

cl::Context with_the_platform_last(cl_device_id device, cl::Properties& given, const gl::Context& named) {
  given = named.sharing_properties().platform(cl::platform_of(device));
  return make_context(device, given);
}

cl::Context retained_and_released(cl_device_id device, cl::Properties& given, const gl::Context& /*named*/) {
  return cl::Context::borrow(make_context(device, given));
}

cl::Context after_asking_for_the_device(cl_device_id device, cl::Properties& given, const gl::Context& /*named*/) {
  if (given.value_of(CL_GL_CONTEXT_KHR) == 0) throw Declined{};
  cl_device_id current = nullptr;
  std::size_t size = 0;
  checking_for({}, "INFO-24");
  check(clGetGLContextInfoKHR(given, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &current, &size));
  if (size != 0) check(clGetDeviceInfo(current, CL_DEVICE_TYPE, 0, nullptr, &size));
  return make_context(device, given);
}

void make_second_context(World& world, Thread thread, const gl::Context& named, Making make) {
  world.finish_releases();
  world.finish_gl();
  cl_device_id device = world.session().device();
  const Route& route = world.sharing(ClContext::first).route();
  cl::Properties given = cl::Properties().platform(cl::platform_of(device)).append(route.context_properties(named));
  cl::Context made;
  world.on(thread, [&] { made = make(device, given, named); });
  checking_for({}, "PROP-33");
  const auto echo = cl::info_list<cl_context_properties>(made, CL_CONTEXT_PROPERTIES);
  if (echo != given.list()) ADD_FAILURE() << "CL_CONTEXT_PROPERTIES is not the list that was given";
  world.drop_second_context();
  world.second_context = std::make_unique<SharingCompute>(route, device, std::move(made));
}

Action making_context(std::string_view way, Making make) {
  return {Verb::make_context, way, [make](World& world, const Step& step) {
            make_second_context(world, step.thread, world.gl_context(), make);
          }};
}

void name_another_gl_context(World& world, const Step& step) {
  make_second_context(world, step.thread, world.keep<gl::Context>(world.gl_context().make_shared()), from_devices);
}

void outlast_the_named_gl_context(World& world, const Step& step) {
  make_second_context(world, step.thread, *world.gl_context().make_shared(), from_devices);
}

}  // namespace

Actions context_actions() {
  return {
      making_context("", from_devices).checking("PROP-31"),
      making_context("from_type", from_type).checking("PROP-30"),
      making_context("platform_last", with_the_platform_last).checking("PROP-33"),
      making_context("retained", retained_and_released).checking("HND-01"),
      making_context("asked", after_asking_for_the_device),
      {Verb::make_context, "other_gl_context", name_another_gl_context},
      Action{Verb::make_context, "outlasting", outlast_the_named_gl_context}
          .using_feature(Feature::named_gl_context_destroyed)
          .checking("HND-36"),
  };
}

}  // namespace clgl::sequence
