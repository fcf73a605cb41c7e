// Acquire, release and clFinish, with no work between them.

#include <deque>

#include "benchmarks/support/frame.hpp"

namespace clgl::benchmarks {
namespace {

class Acquire : public Trial {
 public:
  Acquire(Session& session, Passage passage, Shape shape, cl_uint count)
      : compute_(session.sharing(passage.winsys, passage.route)) {
    for (cl_uint i = 0; i < count; ++i)
      list_.push_back(wrapped_.emplace_back(compute_, frames_.emplace_back(compute_.route(), shape)).memory());
  }

  void step() override {
    acquire();
    release();
  }

  // Each object must bring GL's texels to OpenCL, and take others back.
  void check() override {
    const Shape shape = frames_.front().shape();
    const auto texels_for = [&](std::size_t i) { return sample_data(shape.bytes(), nth_seed(i)); };
    for (std::size_t i = 0; i < frames_.size(); ++i) frames_[i].write(texels_for(i));
    acquire();
    std::vector<Bytes> arrived;
    for (std::size_t i = 0; i < frames_.size(); ++i) {
      const ClFrame& frame = wrapped_[i];
      frame.read(arrived.emplace_back(shape.bytes()).data());
      frame.write(texels_for(i + 1).data());
    }
    release();
    for (std::size_t i = 0; i < frames_.size(); ++i) {
      require_equal(arrived[i], texels_for(i), "the acquired object");
      require_equal(frames_[i].read(), texels_for(i + 1), "the released object");
    }
  }

 protected:
  cl_command_queue queue() const { return compute_.queue(); }
  cl_uint count() const { return static_cast<cl_uint>(list_.size()); }
  const cl_mem* list() const { return list_.data(); }

 private:
  void acquire() { cl::check(compute_.route().acquire(queue(), list_, {}, nullptr)); }
  void release() {
    cl::check(compute_.route().release(queue(), list_, {}, nullptr));
    cl::check(clFinish(queue()));
  }

  SharingCompute& compute_;
  std::deque<GlFrame> frames_;
  std::deque<ClFrame> wrapped_;
  std::vector<cl_mem> list_;
};

// The same calls straight to the loader in a loop of their own, which shows what the harness adds.
class BareLoop final : public Acquire {
 public:
  using Acquire::Acquire;

  int iterations_in_a_step() const override { return 16; }

  void step() override {
    const cl_icd_dispatch& loader = cl::entry_points();
    cl_int failures = CL_SUCCESS;
    for (int i = 0; i < iterations_in_a_step(); ++i) {
      failures |= loader.clEnqueueAcquireGLObjects(queue(), count(), list(), 0, nullptr, nullptr);
      failures |= loader.clEnqueueReleaseGLObjects(queue(), count(), list(), 0, nullptr, nullptr);
      failures |= loader.clFinish(queue());
    }
    if (failures != CL_SUCCESS) throw std::runtime_error("a call in the bare loop failed");
  }
};

}  // namespace

void add_acquire_benchmarks(Benchmarks& all, Passage passage) {
  const auto spec = [&](const char* family, Shape shape, const bench::Quantity& size) {
    return shape.spec({.family = family,
                       .variant = std::string(name_of(shape.kind)),
                       .winsys = passage.winsys,
                       .route = passage.route},
                      size);
  };
  const Shape smallest{Kind::buffer, 256};
  if (passage.route == RouteName::gl_sharing)
    all.push_back(
        declare<BareLoop>(spec("AcquireBareLoop", smallest, smallest.size()), Cost::small, passage, smallest, 1U));
  for (const Kind kind : every_kind) {
    if (!has(passage.route, kind)) continue;
    for (const std::size_t side : {256, 1024, 4096}) {
      const Shape shape{kind, side};
      all.push_back(declare<Acquire>(spec("Acquire", shape, shape.size()), shape.cost(), passage, shape, 1U));
    }
  }
  if (passage.route != RouteName::gl_sharing) return;
  for (const Kind kind : {Kind::buffer, Kind::texture}) {
    for (const cl_uint count : {1, 4, 16, 64}) {
      const Shape shape{kind, smallest.side};
      all.push_back(declare<Acquire>(spec("AcquireMany", shape, {"objects", count}),
                                     count > 4 ? Cost::large : Cost::small, passage, shape, count));
    }
  }
}

}  // namespace clgl::benchmarks
