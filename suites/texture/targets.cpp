// What holds for each target: its description, its access flags, OpenCL's other commands, and changes between cycles.

#include "support/boxes.hpp"
#include "support/mapped_box.hpp"
#include "support/shared_object.hpp"
#include "texture/texture_test.hpp"

namespace clgl {
namespace {

Cases<const Target*> each_target(const Traits& texture, const Traits& renderbuffer,
                                 Cases<const Target*> cases = every_target()) {
  for (auto& each : cases)
    each.traits = combined({each.traits, each.value->is_renderbuffer() ? renderbuffer : texture});
  return cases;
}

Cases<const Target*> each_texture_target() {
  auto cases = every_target();
  std::erase_if(cases, [](const auto& each) { return each.value->is_renderbuffer(); });
  return cases;
}

// The specification gives no object type to rectangle textures and cube faces.
Cases<const Target*> object_type_rules() {
  static const std::map<std::string_view, const char*> row_of{
      {"1d", "INFO-02"},      {"1darray", "INFO-03"}, {"buffer", "INFO-04"},      {"2d", "INFO-05"},
      {"2darray", "INFO-06"}, {"3d", "INFO-07"},      {"renderbuffer", "INFO-08"}};
  auto cases = every_target();
  for (auto& each : cases)
    each.traits =
        combined({each.traits, row_of.contains(each.name) ? covers(row_of.at(each.name)) : observes("INFO-05")});
  return cases;
}

enum class Binding { another, none };
Cases<Binding> texture_bindings() { return {{"another", Binding::another}, {"none", Binding::none}}; }

}  // namespace

using TextureTarget = TextureTest;

CLGL_TEST_P(TextureTarget, HasItsObjectType, object_type_rules()) {
  cl_gl_object_type type = 0;
  ASSERT_CL_SUCCESS(clGetGLObjectInfo(share(FilledTexture(route(), {param})), &type, nullptr));
  EXPECT_EQ(type, param->object_type) << cl_names("the GL object's type");
}

CLGL_TEST_P(TextureTarget, HasItsImageTypeAndName, each_target(covers("TEX-18"), covers("RB-01", "RB-03")),
            covers("INFO-10")) {
  const FilledTexture texture(route(), {param});
  const auto image = share(texture);
  cl_GLuint name = 0;
  checking("TEX-18", "RB-03");
  EXPECT_EQ(info<cl_mem_object_type>(image, CL_MEM_TYPE), param->image_type) << cl_names("CL_MEM_TYPE");
  EXPECT_TRUE(info<cl_context>(image, CL_MEM_CONTEXT) == context());
  checking("INFO-10");
  ASSERT_CL_SUCCESS(clGetGLObjectInfo(image, nullptr, &name));
  EXPECT_EQ(name, texture.name());
}

CLGL_TEST_P(TextureTarget, IsReported, each_texture_target(), covers("INFO-14")) {
  const FilledTexture texture(route(), {param});
  cl_GLenum target = 0;
  ASSERT_CL_SUCCESS(clGetGLTextureInfo(share(texture), CL_GL_TEXTURE_TARGET, sizeof target, &target, nullptr));
  EXPECT_EQ(target, param->gl_target) << gl_names("CL_GL_TEXTURE_TARGET");
}

// The flags restrict kernels, and not the host's commands.
CLGL_TEST_P(TextureTarget, TakesEachAccessFlag,
            cross(each_target(covers("TEX-19", "TEX-17", "TEX-20"), covers("RB-04", "RB-02", "RB-07")),
                  access_flags())) {
  FilledTexture texture(route(), {param.first});
  const auto image = share_checked(texture, param.second);
  if (param.second != CL_MEM_WRITE_ONLY) expect_kernel_reads(texture, image);
  if (param.second != CL_MEM_READ_ONLY && param.first->gl_target != GL_TEXTURE_3D) expect_kernel_writes(texture, image);
  checking("TEX-20", "RB-07");
  expect_host_access(texture, image);
}

CLGL_TEST_P(TextureTarget, IsCopiedToAnother, each_target(covers("TEX-20"), covers("RB-07"))) {
  FilledTexture from(route(), {param, &format_named("rgba16ui")});
  FilledTexture to(route(), {param, &format_named("rgba16ui")}, 10);
  const auto source = share(from);
  const auto destination = share(to);
  const cl::Box box = inner_box(from.extent());
  auto held = acquire({source, destination});
  ASSERT_CL_SUCCESS(clEnqueueCopyImage(queue(), source, destination, box.origin.data(), cl::Box().origin.data(),
                                       box.region.data(), 0, nullptr, nullptr));
  held.release();
  to.content().paste(from.content().part(box), {});
  to.expect_content_in_gl();
}

CLGL_TEST_P(TextureTarget, IsCopiedThroughABuffer, each_target(covers("TEX-20"), covers("RB-07"))) {
  FilledTexture texture(route(), {param, &format_named("rgba16ui")});
  const auto image = share(texture);
  const cl::Box box = inner_box(texture.extent());
  const Texels part = texture.content().part(box);
  const auto buffer = make_buffer(part.bytes().size());
  auto held = acquire({image});
  ASSERT_CL_SUCCESS(
      clEnqueueCopyImageToBuffer(queue(), image, buffer, box.origin.data(), box.region.data(), 0, 0, nullptr, nullptr));
  EXPECT_BYTES(read(buffer), part.bytes());
  ASSERT_CL_SUCCESS(clEnqueueCopyBufferToImage(queue(), buffer, image, 0, cl::Box().origin.data(), box.region.data(), 0,
                                               nullptr, nullptr));
  held.release();
  texture.content().paste(part, {});
  texture.expect_content_in_gl();
}

CLGL_TEST_P(TextureTarget, IsMapped, each_target(covers("TEX-20", "TEX-17"), covers("RB-07", "RB-02")), may_corrupt()) {
  FilledTexture texture(route(), {param, &format_named("rgba16ui")});
  const auto image = share_checked(texture);
  const cl::Box box = inner_box(texture.extent());
  auto held = acquire({image});
  // This map comes first because it copies nothing. So wrong pitches are seen before the driver writes with them.
  if (facts().cl_version() >= ApiVersion{1, 2}) {
    const Texels fresh = noise(texture.format(), texture.extent(), Seed::third).part(box);
    MappedBox(queue(), image, texture, box, CL_MAP_WRITE_INVALIDATE_REGION).write_and_unmap(fresh);
    texture.content().paste(fresh, box.origin);
  }
  cl::Box row = box;
  row.region[1] = row.region[2] = 1;
  const Texels patch = noise(texture.format(), {row.region[0]}, Seed::second);
  const MappedBox mapped(queue(), image, texture, row, CL_MAP_READ | CL_MAP_WRITE);
  EXPECT_BYTES(mapped.first_row(), texture.content().part(row).bytes());
  mapped.write_and_unmap(patch);
  held.release();
  texture.content().paste(patch, row.origin);
  texture.expect_content_in_gl();
}

CLGL_TEST_P(TextureTarget, ShowsGlsChangesAtTheNextAcquire, each_target(covers("TEX-21"), covers("RB-05"))) {
  FilledTexture texture(route(), {param});
  const auto image = share(texture, CL_MEM_READ_ONLY);
  for (std::size_t cycle = 0; cycle < 3; ++cycle) {
    expect_kernel_reads(texture, image);
    texture.write(texture.content() = noise(texture.format(), texture.extent(), nth_seed(50 + cycle)));
  }
}

// A clear is often only noted beside the texels, and must be carried out before OpenCL looks.
CLGL_TEST_P(TextureTarget, ShowsAClear,
            each_target(covers("TEX-21"), covers("RB-05"), targets({"2d", "cubeny", "renderbuffer"}))) {
  FilledTexture texture(route(), {.target = param, .extent = {128, 128}});
  const auto image = share(texture);
  expect_kernel_reads(texture, image);
  const gl::RenderTarget target(texture);
  const std::array<GLfloat, 4> magenta{1, 0, 1, 1};
  glClearBufferfv(GL_COLOR, 0, magenta.data());
  texture.content().bytes() =
      repeated({std::byte{255}, std::byte{0}, std::byte{255}, std::byte{255}}, texture.content().bytes().size());
  expect_kernel_reads(texture, image);
}

CLGL_TEST_P(TextureTarget, IsSharedWhateverIsBound,
            cross(targets({"2d", "cubepz", "3d", "renderbuffer"}), texture_bindings()), covers("TEX-16")) {
  FilledTexture texture(route(), {param.first});
  const FilledTexture decoy(route(), {param.first, &format_named("rgba16ui"), {7, 5, 3}}, 10);
  if (param.second == Binding::none)
    (param.first->is_renderbuffer() ? glBindRenderbuffer : glBindTexture)(param.first->binding(), 0);
  const auto image = share_checked(texture);
  expect_kernel_reads(texture, image);
  expect_host_access(texture, image);
  decoy.expect_content_in_gl();
}

CLGL_TEST(TextureTarget, CubeFacesAreSharedApart, covers("TEX-14")) {
  const gl::Texture cube({.target = &cube_faces().front()});
  const auto face_noise = [&](std::size_t seed) { return noise(cube.format(), cube.extent(), nth_seed(seed)); };
  const auto faces = cube.planes();
  for (std::size_t i = 0; i < faces.size(); ++i) cube.write(face_noise(i), faces[i]);
  glFinish();
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const auto image = created(
        clCreateFromGLTexture(context(), CL_MEM_READ_WRITE, faces[i].face->gl_target, 0, cube.name(), errcode()));
    const auto held = acquire({image});
    EXPECT_TEXELS(read_by_kernel(compute(), image, cube.format()), face_noise(i));
    write_by_kernel(compute(), image, face_noise(10 + i));
  }
  for (std::size_t i = 0; i < faces.size(); ++i) EXPECT_TEXELS(cube.read(faces[i]), face_noise(10 + i));
}

// On OpenCL 1.1 this goes through clCreateFromGLTexture2D and clCreateFromGLTexture3D.
CLGL_TEST_P(TextureTarget, IsSharedOnAnyVersion, targets({"2d", "rectangle", "cubenx", "3d"}),
            cites("TEX-04", "TEX-06", "TEX-52")) {
  FilledTexture texture(route(), {param});
  const auto image = share_checked(texture);
  expect_kernel_reads(texture, image);
  expect_host_access(texture, image);
}

CLGL_TEST_P(TextureTarget, ThroughTheOldCalls, targets({"2d", "3d"}), observes("TEX-52")) {
  FilledTexture texture(route(), {param});
  glFinish();
  const auto create = param->axes() == 3 ? clCreateFromGLTexture3D : clCreateFromGLTexture2D;
  if (const auto image = observe(create(context(), CL_MEM_READ_WRITE, param->gl_target, 0, texture.name(), errcode())))
    expect_kernel_reads(texture, image);
}

}  // namespace clgl
