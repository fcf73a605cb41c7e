#include "cl/fill_stock.hpp"

#include "cl/info.hpp"

namespace clgl::cl {

bool has_ended(cl_event event) {
  cl_int status = CL_COMPLETE;
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return status <= CL_COMPLETE;
}

cl_kernel FillStock::kernel(std::string_view source, const std::string& name) {
  auto& program = programs_[source.data()];
  if (!program) program = build_program(context_, source);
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

}  // namespace clgl::cl
