#pragma once

#include <GL/glcorearb.h>

namespace clgl::reference {

#define CLGL_REFERENCE_GL_FUNCTIONS(F)                               \
  F(PFNGLATTACHSHADERPROC, AttachShader)                             \
  F(PFNGLBINDBUFFERPROC, BindBuffer)                                 \
  F(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                       \
  F(PFNGLBINDRENDERBUFFERPROC, BindRenderbuffer)                     \
  F(PFNGLBINDTEXTUREPROC, BindTexture)                               \
  F(PFNGLBINDVERTEXARRAYPROC, BindVertexArray)                       \
  F(PFNGLBUFFERDATAPROC, BufferData)                                 \
  F(PFNGLBUFFERSUBDATAPROC, BufferSubData)                           \
  F(PFNGLCLIENTWAITSYNCPROC, ClientWaitSync)                         \
  F(PFNGLCOMPILESHADERPROC, CompileShader)                           \
  F(PFNGLCOPYBUFFERSUBDATAPROC, CopyBufferSubData)                   \
  F(PFNGLCOPYIMAGESUBDATAPROC, CopyImageSubData)                     \
  F(PFNGLCREATEPROGRAMPROC, CreateProgram)                           \
  F(PFNGLCREATESHADERPROC, CreateShader)                             \
  F(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                           \
  F(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers)                 \
  F(PFNGLDELETEPROGRAMPROC, DeleteProgram)                           \
  F(PFNGLDELETERENDERBUFFERSPROC, DeleteRenderbuffers)               \
  F(PFNGLDELETESHADERPROC, DeleteShader)                             \
  F(PFNGLDELETESYNCPROC, DeleteSync)                                 \
  F(PFNGLDELETETEXTURESPROC, DeleteTextures)                         \
  F(PFNGLDELETEVERTEXARRAYSPROC, DeleteVertexArrays)                 \
  F(PFNGLDRAWARRAYSPROC, DrawArrays)                                 \
  F(PFNGLFENCESYNCPROC, FenceSync)                                   \
  F(PFNGLFINISHPROC, Finish)                                         \
  F(PFNGLFLUSHPROC, Flush)                                           \
  F(PFNGLFRAMEBUFFERRENDERBUFFERPROC, FramebufferRenderbuffer)       \
  F(PFNGLGENBUFFERSPROC, GenBuffers)                                 \
  F(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                       \
  F(PFNGLGENRENDERBUFFERSPROC, GenRenderbuffers)                     \
  F(PFNGLGENTEXTURESPROC, GenTextures)                               \
  F(PFNGLGENVERTEXARRAYSPROC, GenVertexArrays)                       \
  F(PFNGLGETBUFFERPARAMETERI64VPROC, GetBufferParameteri64v)         \
  F(PFNGLGETBUFFERSUBDATAPROC, GetBufferSubData)                     \
  F(PFNGLGETERRORPROC, GetError)                                     \
  F(PFNGLGETRENDERBUFFERPARAMETERIVPROC, GetRenderbufferParameteriv) \
  F(PFNGLGETTEXIMAGEPROC, GetTexImage)                               \
  F(PFNGLGETTEXLEVELPARAMETERIVPROC, GetTexLevelParameteriv)         \
  F(PFNGLGETTEXPARAMETERIVPROC, GetTexParameteriv)                   \
  F(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation)                 \
  F(PFNGLISBUFFERPROC, IsBuffer)                                     \
  F(PFNGLISRENDERBUFFERPROC, IsRenderbuffer)                         \
  F(PFNGLISSYNCPROC, IsSync)                                         \
  F(PFNGLISTEXTUREPROC, IsTexture)                                   \
  F(PFNGLLINKPROGRAMPROC, LinkProgram)                               \
  F(PFNGLPIXELSTOREIPROC, PixelStorei)                               \
  F(PFNGLREADPIXELSPROC, ReadPixels)                                 \
  F(PFNGLRENDERBUFFERSTORAGEPROC, RenderbufferStorage)               \
  F(PFNGLSHADERSOURCEPROC, ShaderSource)                             \
  F(PFNGLTEXIMAGE2DPROC, TexImage2D)                                 \
  F(PFNGLTEXIMAGE2DMULTISAMPLEPROC, TexImage2DMultisample)           \
  F(PFNGLTEXPARAMETERIPROC, TexParameteri)                           \
  F(PFNGLTEXSUBIMAGE1DPROC, TexSubImage1D)                           \
  F(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D)                           \
  F(PFNGLTEXSUBIMAGE3DPROC, TexSubImage3D)                           \
  F(PFNGLUNIFORM1IPROC, Uniform1i)                                   \
  F(PFNGLUSEPROGRAMPROC, UseProgram)                                 \
  F(PFNGLVIEWPORTPROC, Viewport)

// The GL functions that the driver calls. All are in GL 3.2, but for CopyImageSubData (GL_ARB_copy_image).
struct Gl {
#define CLGL_MEMBER(Type, name) Type name = nullptr;
  CLGL_REFERENCE_GL_FUNCTIONS(CLGL_MEMBER)
#undef CLGL_MEMBER
};

}  // namespace clgl::reference
