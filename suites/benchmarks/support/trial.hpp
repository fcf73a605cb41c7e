#pragma once

#include <functional>
#include <memory>

#include "fixture/data.hpp"
#include "fixture/session.hpp"
#include "results/benchmark.hpp"

namespace clgl::benchmarks {

// A benchmark that is ready to run. Its constructor makes what it needs, outside the timing.
class Trial {
 public:
  Trial() = default;
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  virtual ~Trial() = default;

  // What is timed. It returns when both APIs have finished, unless it leaves work.
  virtual void step() = 0;
  // Throws unless the work of a step moves the right data.
  virtual void check() = 0;
  virtual int iterations_in_a_step() const { return 1; }
  // Work that a step leaves queued is finished outside the timing.
  virtual bool leaves_work() const { return false; }
  virtual void finish_work() {}
};

// Thrown where the device turns out to lack something that no Need describes.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Noise that repeats at a distance that no row or power of two divides. Large frames of it are quick to make.
Bytes sample_data(std::size_t size, Seed seed = Seed::first);

// Throws, and names the first wrong byte.
void require_equal(std::span<const std::byte> actual, std::span<const std::byte> expected, std::string_view what);

// What `--quick` leaves out.
enum class Cost { small, large };

struct Benchmark {
  bench::Spec spec;
  Cost cost;
  std::function<std::unique_ptr<Trial>(Session&)> prepare;
};
using Benchmarks = std::vector<Benchmark>;

// The trial is constructed from the session and the arguments.
template <class SomeTrial, class... Arguments>
Benchmark declare(bench::Spec spec, Cost cost, Arguments... arguments) {
  return {std::move(spec), cost, [=](Session& session) { return std::make_unique<SomeTrial>(session, arguments...); }};
}

// One file each. With no window system they add the benchmarks that use no GL.
void add_acquire_benchmarks(Benchmarks& all, Passage passage);
void add_frame_benchmarks(Benchmarks& all, std::optional<Passage> passage);
void add_stream_benchmarks(Benchmarks& all, Passage passage);
void add_sync_benchmarks(Benchmarks& all, Winsys winsys);
void add_creation_benchmarks(Benchmarks& all, std::optional<Passage> passage);
void add_fill_benchmarks(Benchmarks& all);

}  // namespace clgl::benchmarks
