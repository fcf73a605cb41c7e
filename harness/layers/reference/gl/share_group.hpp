#pragma once

#include <functional>
#include <memory>

#include "base/task_thread.hpp"
#include "layer/properties.hpp"
#include "reference/gl/functions.hpp"
#include "reference/gl/window_system.hpp"

namespace clgl::reference {

// The driver's way into an application's share group: a private context on a thread of its own. So it does not matter
// what is current on a calling thread, and the application's bindings and error flag are never touched.
class ShareGroup {
 public:
  explicit ShareGroup(const GlHandles& handles);
  ~ShareGroup();

  // Does `work` in the private context and waits for it. What it throws is thrown here.
  void run(const std::function<void(const Gl&)>& work);

  // The functions, if a context of this group is current on the calling thread. Otherwise null.
  const Gl* callers_gl() const;

 private:
  void stop();

  Property display_;
  std::unique_ptr<PrivateContext> context_;
  Gl gl_;
  GLsync token_ = nullptr;  // Known to the members of this group and to no other context.
  std::unique_ptr<TaskThread> thread_ = std::make_unique<TaskThread>();
};

}  // namespace clgl::reference
