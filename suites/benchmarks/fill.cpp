// clEnqueueFillBuffer against the kernel that stands in for it on OpenCL 1.1.

#include "benchmarks/support/trial.hpp"
#include "cl/info.hpp"

namespace clgl::benchmarks {
namespace {

class Fill final : public Trial {
 public:
  Fill(Session& session, cl::FillPath path, std::size_t pattern_size, std::size_t size)
      : compute_(session.plain()), path_(path), pattern_(sample_data(pattern_size)), size_(size) {
    if (size > cl::info<cl_ulong>(compute_.device(), CL_DEVICE_MAX_MEM_ALLOC_SIZE))
      throw Unsupported("larger than the device's largest buffer");
    buffer_ = compute_.make_buffer(size);
  }

  // Both ways give an event, as Filler does.
  void step() override {
    cl::Event done;
    if (path_ == cl::FillPath::native) {
      cl::check(clEnqueueFillBuffer(compute_.queue(), buffer_, pattern_.data(), pattern_.size(), 0, size_, 0, nullptr,
                                    done.receive()));
    } else {
      done = compute_.filler().fill_with_kernel(compute_.queue(), buffer_, pattern_, 0, size_);
    }
    cl::check(clFinish(compute_.queue()));
  }

  // The buffer is cleared first, since its memory may hold the same pattern from the benchmark before.
  void check() override {
    Bytes bytes(size_);
    cl::check(clEnqueueWriteBuffer(compute_.queue(), buffer_, CL_TRUE, 0, size_, bytes.data(), 0, nullptr, nullptr));
    step();
    cl::check(clEnqueueReadBuffer(compute_.queue(), buffer_, CL_TRUE, 0, size_, bytes.data(), 0, nullptr, nullptr));
    const std::span filled(bytes);
    require_equal(filled.first(pattern_.size()), pattern_, "the filled buffer");
    require_equal(filled.subspan(pattern_.size()), filled.first(size_ - pattern_.size()), "the filled buffer");
  }

 private:
  Compute& compute_;
  cl::FillPath path_;
  Bytes pattern_;
  std::size_t size_;
  cl::Memory buffer_;
};

}  // namespace

void add_fill_benchmarks(Benchmarks& all) {
  constexpr std::size_t mebibyte = 1 << 20;
  for (std::size_t pattern_size = 1; pattern_size <= 128; pattern_size *= 2) {
    for (const auto path : {cl::FillPath::native, cl::FillPath::kernel}) {
      for (const std::size_t size : {mebibyte / 16, 4 * mebibyte, 256 * mebibyte}) {
        const bool native = path == cl::FillPath::native;
        bench::Spec spec{.series = {.family = "Fill",
                                    .parameter = {"pattern", pattern_size},
                                    .variant = native ? "native" : "kernel"},
                         .size = {"bytes", size}};
        if (native) spec.needs.push_back(need::cl(1, 2));
        all.push_back(declare<Fill>(spec, size > mebibyte ? Cost::large : Cost::small, path, pattern_size, size));
      }
    }
  }
}

}  // namespace clgl::benchmarks
