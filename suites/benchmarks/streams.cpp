// Frames from OpenCL to GL that are queued back to back, with no wait on the host between them.

#include "benchmarks/support/frame.hpp"

#ifdef __linux__
#include "routes/external_semaphores.hpp"
#endif

namespace clgl::benchmarks {
namespace {

// Until all frames are done, or only until the calls that queue them have returned.
enum class Timed { frames, calls };

class Stream : public Trial {
 public:
  Stream(Session& session, Passage passage, Shape shape, Timed timed)
      : compute_(session.sharing(passage.winsys, passage.route)),
        gl_(compute_.route(), shape),
        cl_(compute_, gl_),
        timed_(timed) {}

  int iterations_in_a_step() const override { return 16; }
  bool leaves_work() const override { return timed_ == Timed::calls; }

  void step() override {
    for (int i = 0; i < iterations_in_a_step(); ++i) queue_frame();
    if (!leaves_work()) finish_work();
  }

  // GL first, so that a GL which does not wait for OpenCL is not saved by the host's wait.
  void finish_work() override {
    glFinish();
    cl_.finish();
  }

  // One frame, since among several with the same texels an earlier one would hide that GL did not wait.
  void check() override {
    const Bytes texels = sample_data(gl_.shape().bytes());
    gl_.write(Bytes(texels.size()));
    cl_.set_texels(texels);
    queue_frame();
    finish_work();
    gl_.require_consumed(texels);
  }

 protected:
  // With cl_khr_gl_event, acquire and release do this by themselves.
  virtual void make_cl_wait() {}
  virtual void make_gl_wait() {}

  SharingCompute& compute_;
  GlFrame gl_;

 private:
  void queue_frame() {
    make_cl_wait();
    cl_.acquire();
    cl_.run_kernel(Direction::cl_to_gl);
    cl_.release();
    make_gl_wait();
    gl_.consume();
  }

  ClFrame cl_;
  Timed timed_;
};

#ifdef __linux__
class StreamWithSemaphores : public Stream {
 public:
  StreamWithSemaphores(Session& session, Passage passage, Shape shape, Timed timed)
      : Stream(session, passage, shape, timed),
        semaphores_(dynamic_cast<const ExternalRoute&>(compute_.route()), compute_.queue(), objects_of(gl_)) {}

 private:
  static SharedSemaphore::Objects objects_of(const GlFrame& frame) {
    if (frame.shape().kind == Kind::buffer) return {.buffers = {frame.name()}};
    return {.textures = {frame.name()}};
  }

  void make_cl_wait() override { semaphores_.to_cl(); }
  void make_gl_wait() override { semaphores_.to_gl(); }

  SemaphorePair semaphores_;
};
#endif

template <class SomeStream>
void add_streams(Benchmarks& all, Passage passage, const std::string& method, const Need& need) {
  for (const Timed timed : {Timed::frames, Timed::calls}) {
    for (const Kind kind : {Kind::buffer, Kind::texture}) {
      const bench::Series series{.family = timed == Timed::frames ? "Stream" : "StreamCalls",
                                 .test_case = std::string(name_of(kind)),
                                 .variant = method,
                                 .winsys = passage.winsys,
                                 .route = passage.route};
      for (const std::size_t side : {256, 4096}) {
        const Shape shape{kind, side};
        auto spec = shape.spec(series, shape.size());
        spec.needs.push_back(need);
        all.push_back(declare<SomeStream>(spec, shape.cost(), passage, shape, timed));
      }
    }
  }
}

}  // namespace

void add_stream_benchmarks(Benchmarks& all, Passage passage) {
  if (passage.route == RouteName::gl_sharing)
    add_streams<Stream>(all, passage, "implicit", need::extension("cl_khr_gl_event"));
#ifdef __linux__
  if (passage.route == RouteName::external)
    add_streams<StreamWithSemaphores>(all, passage, "semaphores", need::extension(external::semaphore_extension));
#endif
}

}  // namespace clgl::benchmarks
