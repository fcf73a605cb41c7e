#pragma once

#include "fixture/test.hpp"

namespace clgl {

// A texture with other data in each texel of each face and level, which remembers what it should hold.
class FilledTexture : public gl::Texture {
 public:
  FilledTexture(const Route& route, const gl::TextureShape& shape, std::size_t first_seed = 0);

  // Of the face that its target names.
  Texels& content(int level = 0);

  // Each face and level, so that a write that strays is seen too.
  void expect_content_in_gl() const;

 private:
  std::vector<Texels> contents_;
};

// What GL and OpenCL must have for such a texture.
Traits traits_of(const Target& target);
Traits traits_of(const gl::TextureShape& shape);
Traits traits_of_kernel_writes(const gl::TextureShape& shape);

enum class Direction { gl_to_kernel, kernel_to_gl, host_commands };

// The requirement that wrong texels break.
const char* row_of_texels(const Target& target, Direction direction);

// By name, each with the traits above.
Cases<const Target*> targets(std::initializer_list<const char*> names);
Cases<const Target*> every_target();

struct TextureTest : SharingTest {
  // Shares it, and checks that the image has the format and the size that it should.
  cl::Memory share_checked(const gl::Texture& texture, cl_mem_flags flags = CL_MEM_READ_WRITE, int level = 0);

  void expect_kernel_reads(FilledTexture& texture, cl_mem image, int level = 0);
  void expect_kernel_writes(FilledTexture& texture, cl_mem image, int level = 0);
  // Reads all of it, and writes a part.
  void expect_host_access(FilledTexture& texture, cl_mem image, int level = 0);
};

}  // namespace clgl
