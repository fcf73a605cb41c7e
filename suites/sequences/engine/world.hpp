#pragma once

#include "fixture/test.hpp"
#include "gl/thread.hpp"
#include "sequences/engine/state.hpp"

namespace clgl::sequence {

// Thrown by a step that the driver may refuse, and did. The program goes on without it.
struct Declined {};

// A GL object, its wrappings, and what it must hold.
struct Object {
  std::optional<gl::Buffer> buffer;
  std::optional<gl::Texture> texture;
  std::map<std::pair<int, const Target*>, Texels> content;  // by level and face
  std::map<View, cl::Memory> views;

  GLuint name() const { return buffer ? buffer->name() : texture->name(); }
  void bind() const { buffer ? buffer->bind() : texture->bind(); }
  Texels& content_of(gl::Plane plane) { return content.at({plane.level, plane.face}); }
};

// The real objects, contexts and threads of a program, and the synchronisation that keeps it legal. Its methods are for
// the main thread.
class World {
 public:
  World(Session& session, Passage passage) : session_(session), winsys_(passage.winsys), route_(passage.route) {}
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  State state;
  std::map<ObjectName, Object> objects;
  std::unique_ptr<SharingCompute> second_context;

  Session& session() { return session_; }
  gl::Context& gl_context() { return session_.gl(winsys_); }
  const Route& route() { return session_.route(winsys_, route_); }
  bool is_by_gl_sharing() const { return route_ == RouteName::gl_sharing; }
  SharingCompute& sharing(ClContext context);
  cl_command_queue queue(ClContext context, Queue which);
  Object& object_of(const Step& step, std::size_t nth = 0) { return objects.at(step.objects.at(nth)); }
  // Each write has data of its own, so that stale content shows.
  Seed next_seed() { return nth_seed(seeds_++); }

  // Waits for the task.
  void on(Thread thread, const std::function<void()>& task);
  // The same for GL's commands, once it is legal for that thread's context to touch the objects.
  void in_gl(Thread thread, const std::function<void()>& task);

  // The thread whose GL context may have commands that are not finished.
  std::optional<Thread> busy_gl() const { return busy_gl_; }
  void finish_gl();
  void note_gl_finished() { busy_gl_.reset(); }
  // From now on only this thread's GL commands are ordered after OpenCL's.
  void note_unawaited_release(Thread thread) { unawaited_releases_.insert(thread); }
  void finish_releases();

  void undo_later(std::function<void()> undo) { undoing_.push_back(std::move(undo)); }
  void undo_what_was_left_set();

  // Until the program ends.
  template <class T>
  T& keep(std::shared_ptr<T> thing) {
    kept_.push_back(thing);
    return *thing;
  }
  void drop_second_context();

 private:
  void hand_all_back();

  Session& session_;
  Winsys winsys_;
  RouteName route_;
  std::map<std::pair<ClContext, Queue>, cl::Queue> queues_;
  std::map<Thread, std::unique_ptr<gl::Thread>> threads_;
  std::optional<Thread> busy_gl_;
  std::set<Thread> unawaited_releases_;
  std::vector<std::function<void()>> undoing_;
  std::vector<std::shared_ptr<void>> kept_;
  std::size_t seeds_ = 0;
};

// An event for all that the queue has been given. The queue is flushed, as it must be for another to wait.
cl::Event marker_in(cl_command_queue queue);
// What `queue` is given from now on comes after the event.
void continue_after(cl_event event, cl_command_queue queue);

// From here on a failure breaks this requirement, or its counterpart for the object's target.
void checking_for(const Shape& shape, std::string_view requirement);

}  // namespace clgl::sequence
