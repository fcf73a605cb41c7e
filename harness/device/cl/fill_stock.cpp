#include "cl/fill_stock.hpp"

#include <algorithm>
#include "cl/info.hpp"

namespace clgl::cl {
namespace {

struct LeftBehind {
  std::mutex mutex;
  std::list<std::unique_ptr<FillStock>> stocks;
};

// Never destroyed, because the driver may be gone by then.
LeftBehind& left_behind() {
  static auto* all = new LeftBehind;
  return *all;
}

}  // namespace

bool has_ended(cl_event event) {
  cl_int status = CL_COMPLETE;
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return status <= CL_COMPLETE;
}

Event FillStock::noted(Event fill) {
  is_busy();  // forgets those that have ended
  const std::lock_guard lock(unfinished_mutex_);
  if (fill) unfinished_.push_back(fill);
  return fill;
}

bool FillStock::is_busy() {
  const std::lock_guard lock(unfinished_mutex_);
  while (!unfinished_.empty() && has_ended(unfinished_.front())) unfinished_.pop_front();
  return !unfinished_.empty();
}

cl_kernel FillStock::kernel(std::string_view source, const std::string& name) {
  if (!programs_.contains(source.data())) programs_.emplace(source.data(), build_program(context_, source));
  const auto& program = programs_.at(source.data());
  auto& made = kernels_[name];
  if (!made) made = make_kernel(program, name);
  return made;
}

FillStock::Scratch& FillStock::buffer(cl_command_queue queue, std::size_t size) {
  return scratch(queue, {size, 0, 0, 0},
                 [&] { return created(clCreateBuffer(context_, CL_MEM_READ_WRITE, size, nullptr, errcode())); });
}

FillStock::Scratch& FillStock::image(cl_command_queue queue, const cl_image_format& format, std::size_t width,
                                     std::size_t height) {
  return scratch(queue, {width, height, format.image_channel_order, format.image_channel_data_type}, [&] {
    return created(clCreateImage2D(context_, CL_MEM_READ_WRITE, &format, width, height, 0, nullptr, errcode()));
  });
}

FillStock::Scratch& FillStock::scratch(cl_command_queue queue, const Shape& shape,
                                       const std::function<Memory()>& make) {
  const bool in_order =
      (info<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  auto& alike = scratches_[shape];
  for (auto& each : alike) {
    if (each.last_use && !(in_order && each.queue == queue) && !has_ended(each.last_use)) continue;
    each.queue = queue;
    return each;
  }
  return alike.emplace_back(Scratch{make(), queue, {}});
}

std::unique_ptr<FillStock> take_stock_for(cl_context context) {
  auto& [mutex, stocks] = left_behind();
  const std::lock_guard lock(mutex);
  const auto found =
      std::find_if(stocks.begin(), stocks.end(), [&](const auto& each) { return each->context() == context; });
  if (found == stocks.end()) return std::make_unique<FillStock>(context);
  auto stock = std::move(*found);
  stocks.erase(found);
  return stock;
}

void give_up_stock(std::unique_ptr<FillStock> stock) {
  if (!stock->is_busy()) return release_idle_stocks();
  if (!stock->holds_objects()) return;
  const std::lock_guard lock(left_behind().mutex);
  left_behind().stocks.push_back(std::move(stock));
}

void release_idle_stocks() {
  const std::lock_guard lock(left_behind().mutex);
  left_behind().stocks.remove_if([](const auto& stock) { return !stock->is_busy(); });
}

}  // namespace clgl::cl
