// OpenCL 1.1's calls. The specification no longer says what they do, but programs still make them.
#include "texture/texture_test.hpp"

namespace clgl {

using DeprecatedCall = TextureTest;

CLGL_TEST_P(DeprecatedCall, Returns, targets({"2d", "rectangle", "cubenx", "3d"}), covers("TEX-85"), time_limit(20)) {
  const FilledTexture texture(route(), {param});
  glFinish();
  const auto create = param->axes() == 3 ? clCreateFromGLTexture3D : clCreateFromGLTexture2D;
  if (!create.is_exported()) skip("the ICD loader does not export it");
  const auto image =
      cl::Memory::adopt(create(context(), CL_MEM_READ_WRITE, param->gl_target, 0, texture.name(), errcode()));
  if (image) acquire({image}).release();
}

}  // namespace clgl
