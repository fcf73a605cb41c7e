// What an application pays once: a context, and wrapping a GL object. Each step also releases what it made.

#include "benchmarks/support/frame.hpp"

namespace clgl::benchmarks {
namespace {

// Drivers put off work until a context is used, so it gets a queue and a few bytes.
class CreateContext final : public Trial {
 public:
  CreateContext(Session& session, std::optional<Winsys> winsys)
      : device_(session.device()),
        properties_(winsys ? session.properties_for(session.gl(*winsys))
                           : cl::Properties().platform(session.platform())) {
    // The first context of a process costs more. This one stays, so that the filter does not decide which is measured.
    winsys ? session.sharing(*winsys) : session.plain();
  }

  void step() override {
    const Compute compute(device_, properties_);
    returned_ = compute.read(compute.make_buffer(sent_));
  }

  void check() override {
    step();
    require_equal(returned_, sent_, "a buffer of the new context");
  }

 private:
  cl_device_id device_;
  cl::Properties properties_;
  Bytes sent_ = sample_data(64);
  Bytes returned_;
};

class Wrap final : public Trial {
 public:
  Wrap(Session& session, Passage passage, Shape shape)
      : compute_(session.sharing(passage.winsys, passage.route)), gl_(compute_.route(), shape) {}

  void step() override { gl_.wrap(compute_); }

  void check() override {
    const Bytes texels = sample_data(gl_.shape().bytes());
    gl_.write(texels);
    const ClFrame frame(compute_, gl_);
    Bytes arrived(texels.size());
    frame.acquire();
    frame.read(arrived.data());
    frame.release();
    frame.finish();
    require_equal(arrived, texels, "the wrapped object");
  }

 private:
  SharingCompute& compute_;
  GlFrame gl_;
};

}  // namespace

void add_creation_benchmarks(Benchmarks& all, std::optional<Passage> passage) {
  if (!passage)
    return all.push_back(declare<CreateContext>({.series = {.family = "Context", .variant = "no_gl"}}, Cost::small,
                                                std::optional<Winsys>()));

  const auto [route, winsys] = *passage;
  // The other routes use an ordinary context.
  if (route == RouteName::gl_sharing)
    all.push_back(declare<CreateContext>(
        {.series = {.family = "Context", .variant = "sharing", .winsys = winsys}, .needs = {need::sharing()}},
        Cost::small, winsys));
  for (const Kind kind : every_kind) {
    if (!has(route, kind)) continue;
    for (const std::size_t side : {256, 1024, 4096}) {
      const Shape shape{kind, side};
      const bench::Series series{
          .family = "Wrap", .variant = std::string(name_of(kind)), .winsys = winsys, .route = route};
      all.push_back(declare<Wrap>(shape.spec(series, shape.size()), shape.cost(), *passage, shape));
    }
  }
}

}  // namespace clgl::benchmarks
