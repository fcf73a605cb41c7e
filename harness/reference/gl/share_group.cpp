#include "reference/gl/share_group.hpp"

#include <chrono>

#include "reference/layer/refusal.hpp"

namespace clgl::reference {

ShareGroup::ShareGroup(const GlHandles& handles) : thread_([this] { serve(); }) {
  try {
    post([&] {
      context_ = make_private_context(handles);
#define CLGL_LOAD(Type, name) gl_.name = reinterpret_cast<Type>(context_->function("gl" #name));
      CLGL_REFERENCE_GL_FUNCTIONS(CLGL_LOAD)
#undef CLGL_LOAD
      token_ = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl_.Finish();
    }).get();
  } catch (...) {
    stop();
    throw;
  }
}

ShareGroup::~ShareGroup() { stop(); }

void ShareGroup::run(const std::function<void(const Gl&)>& work) {
  post([&] {
    if (!context_->display_is_open())
      refuse(CL_INVALID_GL_OBJECT, "the display was closed while OpenCL shared with it");
    while (gl_.GetError() != GL_NO_ERROR) {
    }
    work(gl_);
  }).get();
}

const Gl* ShareGroup::callers_gl() const {
  return context_->caller_has_context() && gl_.IsSync(token_) ? &gl_ : nullptr;
}

std::future<void> ShareGroup::post(std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  wake_.notify_one();  // Under the lock, since MinGW can otherwise lose it.
  return tasks_.emplace_back(std::move(work)).get_future();
}

void ShareGroup::serve() {
  while (!stopping_) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return !tasks_.empty(); });
    std::packaged_task<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
  }
}

// Closing a display unloads the GL driver, whose thread-exit handlers would then crash. So that thread never exits.
void ShareGroup::stop() {
  const auto exits = std::make_shared<std::promise<bool>>();
  std::future<bool> will_exit = exits->get_future();
  post([this, exits] {
    const bool driver_is_gone = context_ && !context_->display_is_open();
    if (context_ && !driver_is_gone) gl_.DeleteSync(token_);
    context_.reset();
    stopping_ = true;
    exits->set_value(!driver_is_gone);
    if (driver_is_gone) std::this_thread::sleep_for(std::chrono::years(100));
  });
  will_exit.get() ? thread_.join() : thread_.detach();
}

}  // namespace clgl::reference
