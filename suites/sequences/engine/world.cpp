#include "sequences/engine/world.hpp"

namespace clgl::sequence {

World::~World() {
  gl::defer_error([this] { hand_all_back(); });
  for (auto& [name, object] : objects) object.views.clear();
  drop_second_context();
  kept_.clear();
  objects.clear();
}

void World::hand_all_back() {
  undo_what_was_left_set();
  finish_gl();
  for (const auto& [name, object] : state.objects()) {
    if (!object.is_acquired) continue;
    for (const auto& [view, memory] : objects.at(name).views) check(sharing(object.context).enqueue_release(memory));
    note_unawaited_release(Thread::main);
  }
  finish_releases();
}

SharingCompute& World::sharing(ClContext context) {
  return context == ClContext::first ? session_.sharing(winsys_, route_) : *second_context;
}

cl_command_queue World::queue(ClContext context, Queue which) {
  const SharingCompute& owner = sharing(context);
  if (which == Queue::first) return owner.queue();
  cl::Queue& made = queues_[{context, which}];
  if (made) return made;
  const cl_command_queue_properties wanted = which == Queue::second ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if (wanted != 0 && (info<cl_command_queue_properties>(owner.device(), CL_DEVICE_QUEUE_PROPERTIES) & wanted) == 0)
    throw Declined{};
  return made = owner.make_queue(wanted);
}

void World::drop_second_context() {
  std::erase_if(queues_, [](const auto& queue) { return queue.first.first == ClContext::second; });
  second_context.reset();
}

void World::on(Thread thread, const std::function<void()>& task) {
  if (thread == Thread::main) return task();
  auto& other = threads_[thread];
  if (!other) {
    other = std::make_unique<gl::Thread>(thread == Thread::shared_gl      ? gl_context().make_shared()
                                         : thread == Thread::unrelated_gl ? gl::make_context(winsys_)
                                                                          : nullptr);
  }
  other->run(task);
}

void World::in_gl(Thread thread, const std::function<void()>& task) {
  if (busy_gl_ != thread) finish_gl();
  if (unawaited_releases_ != std::set{thread}) finish_releases();
  busy_gl_ = thread;
  on(thread, task);
}

void World::finish_gl() {
  if (const auto thread = std::exchange(busy_gl_, {})) on(*thread, [] { glFinish(); });
}

// Each context's first queue comes after all that its others were given.
void World::finish_releases() {
  if (std::exchange(unawaited_releases_, {}).empty()) return;
  check(clFinish(sharing(ClContext::first).queue()));
  if (second_context) check(clFinish(second_context->queue()));
}

void World::undo_what_was_left_set() {
  for (const auto& undo : std::exchange(undoing_, {})) undo();
}

cl::Event marker_in(cl_command_queue queue) {
  cl::Event marker;
  check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, marker.receive()));
  check(clFlush(queue));
  return marker;
}

void continue_after(cl_event event, cl_command_queue queue) {
  check(clEnqueueMarkerWithWaitList(queue, 1, &event, nullptr));
}

void checking_for(const Shape& shape, std::string_view requirement) {
  struct Counterparts {
    std::string_view texture, buffer, renderbuffer;
  };
  constexpr Counterparts rows[] = {
      {"TEX-04", "BUF-07", "RB-06"},    {"TEX-17", "BUF-04", "RB-02"}, {"TEX-18", "BUF-05", "RB-03"},
      {"TEX-20", "BUF-10", "RB-07"},    {"TEX-21", "BUF-06", "RB-05"}, {"TEX-22", "BUF-01", "RB-08"},
      {"TEX-23", "BUF-05", "RB-09"},    {"TEX-37", "BUF-13", "RB-15"}, {"TEX-38", "BUF-14", "RB-16"},
      {"TEX-39", "BUF-15", "RB-17"},    {"TEX-40", "BUF-16", "RB-18"}, {"TEX-43", "BUF-19", "RB-19"},
      {"INFO-05", "INFO-01", "INFO-08"}};
  const std::map<std::pair<std::string_view, GLenum>, std::string_view> by_target{
      {{"TEX-04", GL_TEXTURE_1D}, "TEX-01"},         {{"TEX-04", GL_TEXTURE_1D_ARRAY}, "TEX-02"},
      {{"TEX-04", GL_TEXTURE_BUFFER}, "TEX-03"},     {{"TEX-04", GL_TEXTURE_2D_ARRAY}, "TEX-05"},
      {{"TEX-04", GL_TEXTURE_3D}, "TEX-07"},         {{"TEX-04", GL_TEXTURE_CUBE_MAP}, "TEX-14"},
      {{"TEX-04", GL_TEXTURE_RECTANGLE}, "TEX-15"},  {{"INFO-05", GL_TEXTURE_1D}, "INFO-02"},
      {{"INFO-05", GL_TEXTURE_1D_ARRAY}, "INFO-03"}, {{"INFO-05", GL_TEXTURE_BUFFER}, "INFO-04"},
      {{"INFO-05", GL_TEXTURE_2D_ARRAY}, "INFO-06"}, {{"INFO-05", GL_TEXTURE_3D}, "INFO-07"}};

  const auto* row = std::ranges::find(rows, requirement, &Counterparts::texture);
  if (row != std::end(rows) && shape.format != nullptr) {
    const auto own = shape.is_buffer() ? by_target.end() : by_target.find({requirement, shape.target->binding()});
    if (own != by_target.end()) requirement = own->second;
    if (shape.is_buffer()) requirement = row->buffer;
    if (shape.has_target(GL_RENDERBUFFER)) requirement = row->renderbuffer;
  }
  if (findings().on_breaking) findings().on_breaking(requirement);
}

}  // namespace clgl::sequence
