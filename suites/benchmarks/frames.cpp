// A whole frame: one API produces it, it changes hands, the other consumes it, and both finish.

#include <fmt/format.h>

#include <algorithm>

#include "benchmarks/support/host_copy.hpp"

namespace clgl::benchmarks {
namespace {

// A copy is measured only where there is some sharing to hold it against.
Need any_route() { return need::sharing() | need::sharing(RouteName::egl_image) | need::sharing(RouteName::external); }

SharingCompute& sharing_by_any_route(Session& session, Winsys winsys) {
  const WinsysInfo& probed = session.facts().winsys.at(winsys);
  return session.sharing(winsys,
                         *std::ranges::find_if(every_route, [&](RouteName route) { return probed.shares(route); }));
}

class Frame : public Trial {
 public:
  void check() override {
    if (direction_ == Direction::cl_to_gl) {
      const Bytes texels = sample_data(gl_.shape().bytes());
      gl_.write(Bytes(texels.size()));
      cl_.set_texels(texels);
      step();
      gl_.require_consumed(texels);
    } else {
      const Bytes texels = gl_.prepare_to_produce();
      cl_.set_texels(Bytes(texels.size()));
      step();
      require_equal(cl_.texels(), texels, "what the kernel read");
    }
  }

 protected:
  enum class Transport { sharing, copying };

  Frame(SharingCompute& compute, Shape shape, Direction direction, Transport transport)
      : direction_(direction),
        gl_(transport == Transport::sharing ? compute.route() : gl_sharing_route(), shape),
        cl_(transport == Transport::sharing ? ClFrame(compute, gl_) : ClFrame(compute, shape)) {}

  Direction direction_;
  GlFrame gl_;
  ClFrame cl_;
};

class SharedFrame final : public Frame {
 public:
  SharedFrame(Session& session, Passage passage, Shape shape, Direction direction)
      : Frame(session.sharing(passage.winsys, passage.route), shape, direction, Transport::sharing) {}

  // A step from CL to GL has ended with glFinish, so the next needs none before its acquire.
  void step() override {
    if (direction_ == Direction::gl_to_cl) {
      gl_.produce();
      glFinish();
    }
    cl_.acquire();
    cl_.run_kernel(direction_);
    cl_.release();
    cl_.finish();
    if (direction_ == Direction::cl_to_gl) {
      gl_.consume();
      glFinish();
    }
  }
};

class CopiedFrame final : public Frame {
 public:
  CopiedFrame(Session& session, Winsys winsys, Shape shape, Direction direction, Staging staging)
      : Frame(sharing_by_any_route(session, winsys), shape, direction, Transport::copying),
        copy_(sharing_by_any_route(session, winsys), gl_, cl_, staging, direction) {}

  void step() override {
    if (direction_ == Direction::cl_to_gl) {
      cl_.run_kernel(direction_);
      copy_.to_gl();
      gl_.consume();
      glFinish();
    } else {
      gl_.produce();
      copy_.to_cl();
      cl_.run_kernel(direction_);
      cl_.finish();
    }
  }

 private:
  HostCopy copy_;
};

// The kernel alone, which is the floor for the other two.
class FrameWithoutGl final : public Trial {
 public:
  FrameWithoutGl(Session& session, Shape shape, Direction direction)
      : shape_(shape), direction_(direction), cl_(session.plain(), shape) {}

  void step() override {
    cl_.run_kernel(direction_);
    cl_.finish();
  }

  void check() override {
    const bool writes_frame = direction_ == Direction::cl_to_gl;
    const Bytes texels = sample_data(shape_.bytes());
    Bytes other(texels.size());
    cl_.set_texels(writes_frame ? texels : other);
    cl_.write((writes_frame ? other : texels).data());
    step();
    cl_.read(other.data());
    require_equal(writes_frame ? other : cl_.texels(), texels, "the kernel's output");
  }

 private:
  Shape shape_;
  Direction direction_;
  ClFrame cl_;
};

void add_methods(Benchmarks& all, std::optional<Passage> passage, Kind kind, Direction direction) {
  const auto add_sizes = [&](const std::string& method, auto declare_one) {
    bench::Series series{
        .family = "Frame", .test_case = fmt::format("{}/{}", name_of(kind), name_of(direction)), .variant = method};
    if (passage) std::tie(series.route, series.winsys) = std::pair(passage->route, passage->winsys);
    for (const std::size_t side : {256, 512, 1024, 2048, 4096}) {
      const Shape shape{kind, side};
      all.push_back(declare_one(shape.spec(series, shape.size()), shape));
    }
  };
  if (!passage) {
    return add_sizes("no_gl", [&](const bench::Spec& spec, Shape shape) {
      return declare<FrameWithoutGl>(spec, shape.cost(), shape, direction);
    });
  }
  add_sizes("shared", [&](const bench::Spec& spec, Shape shape) {
    return declare<SharedFrame>(spec, shape.cost(), *passage, shape, direction);
  });
  if (passage->route != RouteName::gl_sharing) return;
  for (const Staging staging : {Staging::pinned, Staging::pixel_buffer, Staging::both}) {
    add_sizes(fmt::format("copy_{}", name_of(staging)), [&](bench::Spec spec, Shape shape) {
      std::ranges::replace(spec.needs, need::sharing(), any_route());
      return declare<CopiedFrame>(spec, shape.cost(), passage->winsys, shape, direction, staging);
    });
  }
}

}  // namespace

void add_frame_benchmarks(Benchmarks& all, std::optional<Passage> passage) {
  for (const Kind kind : {Kind::buffer, Kind::texture}) {
    if (passage && !has(passage->route, kind)) continue;
    for (const Direction direction : {Direction::cl_to_gl, Direction::gl_to_cl})
      add_methods(all, passage, kind, direction);
  }
}

}  // namespace clgl::benchmarks
