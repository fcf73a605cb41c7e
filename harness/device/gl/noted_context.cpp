#include "gl/noted_context.hpp"

#include "notes/notes.hpp"

namespace clgl::gl {
namespace {

class NotedContext final : public Context {
 public:
  NotedContext(std::unique_ptr<Context> context, bool is_compatibility, std::intptr_t shares_with)
      : context_(std::move(context)) {
    const auto names = context_->sharing_properties();
    facts_ = {names.value_of(CL_GL_CONTEXT_KHR),
              names.value_of(CL_GLX_DISPLAY_KHR) | names.value_of(CL_EGL_DISPLAY_KHR), shares_with, is_compatibility};
    notes::listener->made_gl_context(facts_);
  }
  ~NotedContext() override {
    if (context_->is_current()) notes::listener->bound_gl_context(0);
    notes::listener->destroyed_gl_context(facts_.handle);
  }

  void bind() override {
    notes::listener->bound_gl_context(facts_.handle);
    context_->bind();
  }
  void unbind() override {
    notes::listener->bound_gl_context(0);
    context_->unbind();
  }
  std::unique_ptr<Context> make_shared() const override {
    return std::make_unique<NotedContext>(context_->make_shared(), facts_.is_compatibility, facts_.handle);
  }

  bool is_current() const override { return context_->is_current(); }
  cl::Properties sharing_properties() const override { return context_->sharing_properties(); }
  std::optional<cl::NativeHandle> other_display() const override { return context_->other_display(); }
  Function find_function(const char* name) const override { return context_->find_function(name); }

 private:
  std::unique_ptr<Context> context_;
  notes::GlContext facts_;
};

}  // namespace

std::unique_ptr<Context> with_notes(std::unique_ptr<Context> context, Profile profile) {
  if (notes::listener == nullptr) return context;
  return std::make_unique<NotedContext>(std::move(context), profile == Profile::compatibility, 0);
}

}  // namespace clgl::gl
