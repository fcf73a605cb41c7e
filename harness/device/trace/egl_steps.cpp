// How EGL's objects come into a recording. Each is the result of a helper in host/repro/helpers/egl.c.in.

#include "trace/scribe.hpp"

namespace clgl::trace {

void Scribe::made_egl_image(const notes::EglImage& image) {
  add_step(StepKind::call, [&](Step& step) {
    const khronos::Signature of_gl{"glEGLImage"};  // names are looked for in the current context's share group
    step.function = "make_egl_image";
    step.result = pen_.declare({VariableKind::object, "CLeglImageKHR", "egl_image"});
    operands_.handles.add(Value(image.handle).bits, *step.result);
    step.arguments = {
        operands_.handles.handle(image.gl_context), std::string(image.target),
        operands_.handles.gl_name(image.is_of_a_renderbuffer ? "renderbuffer" : "texture", image.source, {of_gl, {}}),
        std::to_string(image.level)};
  });
}

void Scribe::made_egl_sync(const void* handle, std::string_view type) {
  add_step(StepKind::call, [&](Step& step) {
    step.function = "make_egl_sync";
    step.result = pen_.declare({VariableKind::object, "CLeglSyncKHR", "egl_sync"});
    operands_.handles.add(Value(handle).bits, *step.result);
    step.arguments = {std::string(type)};
  });
}

}  // namespace clgl::trace
