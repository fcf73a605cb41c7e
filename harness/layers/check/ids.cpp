#include "check/ids.hpp"

namespace clgl::checks {

// A switch, so that the compiler finds an id that has no words.
IdWords words_of(Id id) {
  using enum findings::Severity;
  switch (id) {
    case Id::several_window_systems:
      return {"several-window-systems", error, "Give the display of one window system, and leave the others out or 0."};
    case Id::window_system_absent:
      return {"window-system-absent", error, "On Linux, use CL_GLX_DISPLAY_KHR or CL_EGL_DISPLAY_KHR."};
    case Id::context_without_display:
      return {"context-without-display", error,
              "Add CL_GLX_DISPLAY_KHR or CL_EGL_DISPLAY_KHR, with the context's display."};
    case Id::context_of_another_display:
      return {"context-of-another-display", error, "Pass the display on which the GL context was made."};
    case Id::handle_not_live:
      return {"handle-not-live", error,
              "Pass what glXGetCurrentContext and glXGetCurrentDisplay, or their EGL twins, return."};
    case Id::address_of_handle:
      return {"address-of-handle", error,
              "Drop the &. In ctypes, pass the pointer's value and not addressof or byref."};
    case Id::truncated_handle:
      return {"truncated-handle", error,
              "Keep the handle in a pointer or an intptr_t. In ctypes, set restype to c_void_p."};
    case Id::null_gl_properties:
      return {"null-gl-properties", error,
              "Make the GL context current first, and ask the window system that made it for its handles."};
    case Id::no_gl_properties:
      return {"no-gl-properties", error,
              "Make the OpenCL context with CL_GL_CONTEXT_KHR and the GL context's display."};
    case Id::device_does_not_share:
      return {"device-does-not-share", error,
              "Choose a device that lists cl_khr_gl_sharing; `clgl devices` shows which ones share."};
    case Id::gl_context_destroyed:
      return {"gl-context-destroyed", error,
              "Release the OpenCL objects and context before the last GL context of the share group."};
    case Id::display_closed:
      return {"display-closed", error, "Release the OpenCL objects and context before the display is closed."};
    case Id::wrong_gl_context:
      return {"wrong-gl-context", error,
              "Make a context of the right share group current, and create the object there."};
    case Id::invalid_flags:
      return {"invalid-flags", error, "Pass exactly one of CL_MEM_READ_WRITE, CL_MEM_READ_ONLY and CL_MEM_WRITE_ONLY."};
    case Id::invalid_target:
      return {"invalid-target", error, "Pass a target that the call takes. For a cube map, name one face."};
    case Id::no_such_gl_object:
      return {"no-such-gl-object", error,
              "Pass the name of a live object of this kind, which has been bound at least once."};
    case Id::wrong_target: return {"wrong-target", error, "Pass the target to which the texture was first bound."};
    case Id::no_storage: return {"no-storage", error, "Allocate it in GL first, with a size above 0."};
    case Id::level_out_of_range:
      return {"level-out-of-range", error, "Pass a level that the texture has, from its base level on."};
    case Id::incomplete_texture:
      return {"incomplete-texture", error,
              "Set GL_TEXTURE_MIN_FILTER to GL_NEAREST or GL_LINEAR, or define each level of each face."};
    case Id::unshareable_image:
      return {"unshareable-image", error, "Share an image with no border and one sample, and copy or blit to it."};
    case Id::unshareable_format:
      return {"unshareable-format", error,
              "Use a format of the extension's table, such as GL_RGBA8, GL_RGBA16F or GL_RGBA32F."};
    case Id::optional_format:
      return {"optional-format", portability,
              "Fall back on a format of the extension's table, such as GL_RGBA8 or GL_R32F, if it is refused."};
    case Id::wrapped_repeatedly:
      return {"wrapped-repeatedly", portability,
              "Make the cl_mem once and keep it, or release each one with clReleaseMemObject."};
    case Id::invalid_object_list:
      return {"invalid-object-list", error, "Pass a count above 0 with a list, or 0 with NULL."};
    case Id::object_not_shared: return {"object-not-shared", error, "List only objects that clCreateFromGL* made."};
    case Id::object_of_another_context:
      return {"object-of-another-context", error, "Use a queue of the context in which the object was made."};
    case Id::acquired_twice: return {"acquired-twice", error, "Release it after each acquire, and list it once."};
    case Id::released_without_acquire:
      return {"released-without-acquire", error, "Release only what was acquired, and list it once."};
    case Id::used_without_acquire:
      return {"used-without-acquire", error,
              "Put the command between clEnqueueAcquireGLObjects and clEnqueueReleaseGLObjects of that object."};
    case Id::destroyed_while_acquired:
      return {"destroyed-while-acquired", error, "Call clEnqueueReleaseGLObjects before the last clReleaseMemObject."};
    case Id::never_released:
      return {"never-released", error, "Follow each clEnqueueAcquireGLObjects with a clEnqueueReleaseGLObjects."};
    case Id::gl_use_while_acquired:
      return {"gl-use-while-acquired", error,
              "Call clEnqueueReleaseGLObjects, and wait for it, before GL touches the object."};
    case Id::mapped_in_gl: return {"mapped-in-gl", error, "Call glUnmapBuffer before the acquire."};
    case Id::respecified_while_shared:
      return {"respecified-while-shared", error,
              "Change the contents with gl*SubData or gl*SubImage, or release the cl_mem and make a new one."};
    case Id::deleted_while_shared:
      return {"deleted-while-shared", error, "Keep the GL object for as long as its cl_mem is used."};
    case Id::gl_not_finished:
      return {"gl-not-finished", error,
              "Call glFinish in that GL context before the acquire, or make the acquire wait for a GL fence."};
    case Id::cl_not_finished:
      return {"cl-not-finished", error,
              "Call clFinish, or wait for the release's event, after the release and before GL goes on."};
    case Id::implicit_sync_at_acquire:
      return {"implicit-sync-at-acquire", portability,
              "Call glFinish before the acquire, at least on devices without cl_khr_gl_event."};
    case Id::implicit_sync_at_release:
      return {"implicit-sync-at-release", portability,
              "Call clFinish after the release, at least on devices without cl_khr_gl_event."};
    case Id::unordered_commands:
      return {"unordered-commands", error,
              "Put the earlier command's event in the later one's wait list, or use one in-order queue."};
    case Id::fence_event_outside_acquire:
      return {"fence-event-outside-acquire", error,
              "Put that event only in the wait list of clEnqueueAcquireGLObjects."};
    case Id::argument_kind:
      return {"argument-kind", error,
              "Declare the parameter as the kind of object that it gets. A texture is an image, and a GL buffer a "
              "pointer."};
    case Id::argument_access:
      return {"argument-access", error,
              "Give clCreateFromGL* flags that allow what the kernel does, such as CL_MEM_READ_WRITE."};
    case Id::gl_name_as_argument:
      return {"gl-name-as-argument", error, "Pass the cl_mem that clCreateFromGL* returned, with sizeof(cl_mem)."};
    case Id::fails_on_other_driver:
      return {"fails-on-other-driver", portability,
              "Avoid it if the program must run there. The manual's page on drivers has ways round."};
    case Id::refused_by_driver:
      return {"refused-by-driver", portability,
              "Run `clgl run` to see what this driver refuses, and give the program another way."};
  }
  return {};
}

}  // namespace clgl::checks
