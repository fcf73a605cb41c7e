#pragma once

#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "cl/program.hpp"

namespace clgl::cl {

// Whether the command is complete, or has failed.
bool has_ended(cl_event event);

// The objects that a Filler works with. They are used again and never released one by one, since a fill cannot know
// whether some command is waiting for a user event.
class FillStock {
 public:
  struct Scratch {
    Memory memory;
    cl_command_queue queue = nullptr;
    Event last_use;
  };

  explicit FillStock(cl_context context) : context_(context) {}

  // Notes a fill that the stock must outlast, and returns its event.
  Event noted(Event fill);
  bool is_busy();
  bool holds_objects() const { return !programs_.empty(); }
  cl_context context() const { return context_; }

  // To be held from asking for an object until the last command that uses it is enqueued.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

  cl_kernel kernel(std::string_view source, const std::string& name);

  // The next command of `queue` may overwrite these. Sizes should be powers of two, so that few kinds pile up.
  Scratch& buffer(cl_command_queue queue, std::size_t size);
  Scratch& image(cl_command_queue queue, const cl_image_format& format, std::size_t width, std::size_t height);

 private:
  // A buffer has only a width.
  using Shape = std::tuple<std::size_t, std::size_t, cl_channel_order, cl_channel_type>;
  Scratch& scratch(cl_command_queue queue, const Shape& shape, const std::function<Memory()>& make);

  cl_context context_;  // not retained, so that native fills leave nothing to release; a program keeps it alive
  std::mutex unfinished_mutex_;
  std::deque<Event> unfinished_;
  std::mutex mutex_;
  std::map<const char*, Program> programs_;
  std::map<std::string, Kernel> kernels_;
  std::map<Shape, std::list<Scratch>> scratches_;
};

// One that an earlier Filler left behind, or else a new one.
std::unique_ptr<FillStock> take_stock_for(cl_context context);

// Releases it, or keeps it if a fill may still be waiting for a user event. An event callback could release it sooner,
// but NVIDIA's driver crashes on that now and then.
void give_up_stock(std::unique_ptr<FillStock> stock);
void release_idle_stocks();

}  // namespace clgl::cl
