#include "reference/gl/share_group.hpp"

#include <tuple>

#include "check/properties.hpp"
#include "reference/findings.hpp"

namespace clgl::reference {

ShareGroup::ShareGroup(const GlHandles& handles) : display_{handles.display_property, handles.display} {
  try {
    thread_->run([&] {
      context_ = make_private_context(handles);
#define CLGL_LOAD(Type, name) gl_.name = reinterpret_cast<Type>(context_->function("gl" #name));
      CLGL_REFERENCE_GL_FUNCTIONS(CLGL_LOAD)
#undef CLGL_LOAD
      token_ = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl_.Finish();
    });
  } catch (...) {
    stop();
    throw;
  }
}

ShareGroup::~ShareGroup() { stop(); }

void ShareGroup::run(const std::function<void(const Gl&)>& work) {
  thread_->run([&] {
    refuse_if(checks::check_display_open(display_, context_->display_is_open()), CL_INVALID_GL_OBJECT);
    while (gl_.GetError() != GL_NO_ERROR) {
    }
    work(gl_);
  });
}

const Gl* ShareGroup::callers_gl() const {
  return context_->caller_has_context() && gl_.IsSync(token_) ? &gl_ : nullptr;
}

// Closing a display unloads the GL driver, whose thread-exit handlers would then crash. So that thread never exits.
void ShareGroup::stop() {
  bool driver_is_gone = false;
  thread_->run([&] {
    driver_is_gone = context_ && !context_->display_is_open();
    if (context_ && !driver_is_gone) gl_.DeleteSync(token_);
    context_.reset();
  });
  if (driver_is_gone) std::ignore = thread_.release();
}

}  // namespace clgl::reference
