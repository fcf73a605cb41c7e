#pragma once

#include <CL/cl.h>

#include <mutex>

#include "trace/operands.hpp"

namespace clgl::trace {

// Makes a Recording of a test's calls and notes, from any thread.
class Scribe final : public notes::Listener {
 public:
  explicit Scribe(const fs::path& file) : pen_(file), operands_(pen_) {}

  // Gives the number by which returned() knows the call, unless it is not recorded.
  std::optional<std::size_t> began(const Invocation& call, bool by_address);
  void returned(std::size_t number, const Invocation& call, Value result);
  void failed();

  void found_device(const void* platform, const void* device) override;
  void made_gl_context(const notes::GlContext& context) override;
  void bound_gl_context(std::intptr_t handle_or_0) override;
  void destroyed_gl_context(std::intptr_t handle) override;
  void made_egl_image(const notes::EglImage& image) override;
  void made_egl_sync(const void* handle, std::string_view type) override;
  void made_data(notes::ByteView result, notes::Inputs inputs, std::string_view code) override;
  void did(std::string_view code, notes::Handles handles) override;
  void asked(std::string_view query, std::int64_t answer, std::string_view code, notes::Handles handles) override;
  void checked_status(std::string_view function, std::span<const std::int32_t> allowed) override;
  void checked_data(bool holds, notes::ByteView seen, notes::ByteView expected, std::string_view code) override;
  void checked_value(std::int64_t got, std::int64_t expected, std::size_t size) override;
  void checked(bool holds, std::string_view code, notes::Handles handles) override;
  void lost_track(std::string_view reason) override;
  void allocated_in_vulkan(const void* memory, std::string_view helper, std::string_view arguments) override;
  void exported_from_vulkan(const void* memory, int descriptor) override;
  void freed_in_vulkan(const void* memory) override;

 private:
  // Runs `work` under the lock, if this thread is being recorded. What it asks of the drivers is not.
  void recording(const std::function<void()>& work);
  // `fill` may throw an Obstacle.
  void add_step(StepKind kind, const std::function<void(Step&)>& fill);
  void await_a_callback_that_is_due(const Invocation& next);
  void wait_in_place_of_polling(const Invocation& call, const Step& step);
  Expression in_c(std::string_view code, notes::Handles handles) const;

  std::recursive_mutex mutex_;
  Pen pen_;
  Operands operands_;
  std::map<std::size_t, Operands::Sequels> sequels_;
  std::map<int, cl_event> just_given_a_callback_;  // by thread
};

}  // namespace clgl::trace
