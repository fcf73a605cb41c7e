// A round trip on a small buffer, so that the time is that of synchronising: GL writes, a kernel works, GL reads.

#include <fmt/format.h>

#include "benchmarks/support/frame.hpp"
#include "gl/thread.hpp"

namespace clgl::benchmarks {
namespace {

enum class Method { finish, fence, implicit };
constexpr std::array<std::string_view, 3> names_of(Method) { return {"finish", "fence", "implicit"}; }

// Where acquire, the kernel and release are called.
enum class Caller { gl_thread, second_thread };
constexpr std::array<std::string_view, 2> names_of(Caller) { return {"gl_thread", "second_thread"}; }

class RoundTrip final : public Trial {
 public:
  static constexpr Shape shape{Kind::buffer, 256};

  RoundTrip(Session& session, Winsys winsys, Method method, Caller caller)
      : compute_(session.sharing(winsys)), method_(method), gl_(compute_.route(), shape), cl_(compute_, gl_) {
    if (caller == Caller::second_thread) second_thread_.emplace();
  }

  void step() override {
    gl_.produce();
    std::optional<gl::Fence> fence;
    cl::Event gl_done;
    if (method_ == Method::finish) glFinish();
    if (method_ == Method::fence)
      gl_done = cl::created(clCreateEventFromGLsyncKHR(compute_.context(), fence.emplace(), cl::errcode()));

    const auto use_in_cl = [&] {
      cl_.acquire(gl_done ? cl::WaitList(gl_done.address(), 1) : cl::WaitList());
      cl_.run_kernel(direction_);
      cl_.release();
      if (method_ != Method::implicit) cl_.finish();
    };
    second_thread_ ? second_thread_->run(use_in_cl) : use_in_cl();
    gl_.consume();
    glFinish();
    if (method_ == Method::implicit) cl_.finish();  // only now, when GL is done, in case GL did not wait
  }

  // The kernel goes one way in a step, so it takes two to see that each API waits for the other.
  void check() override {
    const Bytes from_gl = gl_.prepare_to_produce();
    direction_ = Direction::gl_to_cl;
    step();
    require_equal(cl_.texels(), from_gl, "what the kernel read");

    const Bytes from_cl = sample_data(shape.bytes());
    cl_.set_texels(from_cl);
    direction_ = Direction::cl_to_gl;
    step();
    gl_.require_consumed(from_cl);
  }

 private:
  SharingCompute& compute_;
  Method method_;
  Direction direction_ = Direction::cl_to_gl;
  GlFrame gl_;
  ClFrame cl_;
  std::optional<gl::Thread> second_thread_;  // lives through all steps, as an application's would
};

}  // namespace

void add_sync_benchmarks(Benchmarks& all, Winsys winsys) {
  for (const Caller caller : {Caller::gl_thread, Caller::second_thread}) {
    for (const Method method : {Method::finish, Method::fence, Method::implicit}) {
      if (method == Method::implicit && caller == Caller::second_thread) continue;  // it covers only the GL thread
      const auto variant = fmt::format("{}/{}", name_of(method), name_of(caller));
      auto spec = RoundTrip::shape.spec({.family = "Sync", .variant = variant, .winsys = winsys}, {});
      if (method != Method::finish) spec.needs.push_back(need::extension("cl_khr_gl_event"));
      all.push_back(declare<RoundTrip>(spec, Cost::small, winsys, method, caller));
    }
  }
}

}  // namespace clgl::benchmarks
