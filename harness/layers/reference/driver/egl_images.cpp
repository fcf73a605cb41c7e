// clCreateFromEGLImageKHR. Any context can wrap an image of any display, since no share group takes part.
#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/egl.hpp"
#include "reference/driver/records.hpp"

namespace clgl::reference {
namespace {

constexpr cl_mem_flags kernel_access = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
constexpr cl_mem_flags host_access = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;

// A private context is slow to make, so a CL context keeps one for each display. Each image holds its own too.
class GroupsByDisplay {
 public:
  std::shared_ptr<ShareGroup> get(cl_context context, CLeglDisplayKHR display) {
    const std::scoped_lock lock(mutex_);
    auto& group = groups_[context][display];
    if (!group) group = new_group_on(display);
    return group;
  }

  // Any release of the context forgets, which at worst costs a new private context.
  void forget(cl_context context) {
    decltype(groups_)::node_type ends_after_the_lock;
    const std::scoped_lock lock(mutex_);
    ends_after_the_lock = groups_.extract(context);
  }

 private:
  std::mutex mutex_;
  std::map<cl_context, std::map<CLeglDisplayKHR, std::shared_ptr<ShareGroup>>> groups_;
};

GroupsByDisplay& groups_by_display() {
  static auto& all = *new GroupsByDisplay;
  return all;
}

bool are_valid_for_an_egl_image(cl_mem_flags flags) {
  return (flags & ~(kernel_access | host_access)) == 0 && std::popcount(flags & kernel_access) <= 1 &&
         std::popcount(flags & host_access) <= 1;
}

bool some_device_has_images(cl_context context) {
  return std::ranges::any_of(
      ask_list<cl_device_id>(next.clGetContextInfo, context, CL_CONTEXT_DEVICES),
      [](cl_device_id device) { return ask<cl_bool>(next.clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT); });
}

OwnedMemory image_like(const EglSibling& sibling, cl_context context, cl_mem_flags flags) {
  const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, sibling.extent().width, sibling.extent().height};
  cl_int status = CL_SUCCESS;
  OwnedMemory image(next.clCreateImage(context, flags, &sibling.format().cl, &description, nullptr, &status));
  // That code stands for each reason of the driver's own, a size included.
  if (!image) throw Refusal{status == CL_OUT_OF_HOST_MEMORY ? status : CL_IMAGE_FORMAT_NOT_SUPPORTED};
  return image;
}

cl_mem CL_API_CALL from_egl_image(cl_context context, CLeglDisplayKHR display, CLeglImageKHR image, cl_mem_flags flags,
                                  const cl_egl_image_properties_khr* properties, cl_int* error) {
  if (is_foreign(context)) return next.clCreateFromEGLImageKHR(context, display, image, flags, properties, error);
  return created(error, [&] {
    require(context, CL_INVALID_CONTEXT);
    require((!properties || *properties == 0) && are_valid_for_an_egl_image(flags), CL_INVALID_VALUE);
    require(some_device_has_images(context), CL_INVALID_OPERATION);
    const auto record = std::make_shared<EglImageRecord>(groups_by_display().get(context, display), image);
    OwnedMemory memory = image_like(record->sibling, context, flags);
    if (flags & host_access) record->mappable = image_like(record->sibling, context, flags & kernel_access);

    // An EGL image has no name, so messages count them.
    static std::atomic<cl_GLuint> wrapped_so_far = 0;
    egl_images().add(memory.get(), record);
    tracker().record_shared(memory.get(), context, {checks::GlName::Kind::egl_image, ++wrapped_so_far});
    return memory.release();
  });
}

}  // namespace

void install_egl_images(Table& table) {
  static const Table below = table;
  table.clCreateFromEGLImageKHR = from_egl_image;
  count_references_in<egl_images>(table);
  table.clReleaseContext = [](cl_context context) {
    groups_by_display().forget(context);
    return below.clReleaseContext(context);
  };
}

}  // namespace clgl::reference
