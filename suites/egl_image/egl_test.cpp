#include "egl_image/egl_test.hpp"

namespace clgl {

EglSource::EglSource(const gl::Context& context, const gl::TextureShape& shape, Seed seed)
    : texture(shape), content(texture.format(), texture.extent()), image(context, texture) {
  rewrite(seed);
}

void EglSource::rewrite(Seed seed) {
  texture.write(content = noise(texture.format(), texture.extent(), seed));
  glFinish();
}

Cases<gl::TextureShape> egl_sources(std::initializer_list<const char*> targets) {
  Cases<gl::TextureShape> cases;
  for (const char* name : targets) cases.push_back({name, {&target_named(name)}});
  return cases;
}

cl::Event EglTest::enqueue(EglHandoverCall call, cl_mem image, cl::WaitList after) {
  cl::Event done;
  check(call(queue(), 1, &image, static_cast<cl_uint>(after.size()), cl::list_or_null(after), done.receive()));
  return done;
}

void EglTest::expect_kernel_reads(cl_mem image, const Texels& expected) {
  const auto held = acquire({image});
  EXPECT_TEXELS(read_by_kernel(compute(), image, expected.format()), expected) << ", in a kernel";
}

void EglTest::write_in_a_kernel(cl_mem image, const Texels& texels) {
  const auto held = acquire({image});
  write_by_kernel(compute(), image, texels);
}

}  // namespace clgl
