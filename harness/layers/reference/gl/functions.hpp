#pragma once

#include <GL/glcorearb.h>

namespace clgl::reference {

#define CLGL_REFERENCE_GL_FUNCTIONS(F)                               \
  F(PFNGLBINDBUFFERPROC, BindBuffer)                                 \
  F(PFNGLBINDRENDERBUFFERPROC, BindRenderbuffer)                     \
  F(PFNGLBINDTEXTUREPROC, BindTexture)                               \
  F(PFNGLBUFFERDATAPROC, BufferData)                                 \
  F(PFNGLBUFFERSUBDATAPROC, BufferSubData)                           \
  F(PFNGLCLIENTWAITSYNCPROC, ClientWaitSync)                         \
  F(PFNGLCOPYBUFFERSUBDATAPROC, CopyBufferSubData)                   \
  F(PFNGLCOPYIMAGESUBDATAPROC, CopyImageSubData)                     \
  F(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                           \
  F(PFNGLDELETESYNCPROC, DeleteSync)                                 \
  F(PFNGLDELETETEXTURESPROC, DeleteTextures)                         \
  F(PFNGLFENCESYNCPROC, FenceSync)                                   \
  F(PFNGLFINISHPROC, Finish)                                         \
  F(PFNGLFLUSHPROC, Flush)                                           \
  F(PFNGLGENBUFFERSPROC, GenBuffers)                                 \
  F(PFNGLGENTEXTURESPROC, GenTextures)                               \
  F(PFNGLGETBUFFERPARAMETERI64VPROC, GetBufferParameteri64v)         \
  F(PFNGLGETBUFFERSUBDATAPROC, GetBufferSubData)                     \
  F(PFNGLGETERRORPROC, GetError)                                     \
  F(PFNGLGETRENDERBUFFERPARAMETERIVPROC, GetRenderbufferParameteriv) \
  F(PFNGLGETTEXIMAGEPROC, GetTexImage)                               \
  F(PFNGLGETTEXLEVELPARAMETERIVPROC, GetTexLevelParameteriv)         \
  F(PFNGLGETTEXPARAMETERIVPROC, GetTexParameteriv)                   \
  F(PFNGLISBUFFERPROC, IsBuffer)                                     \
  F(PFNGLISRENDERBUFFERPROC, IsRenderbuffer)                         \
  F(PFNGLISSYNCPROC, IsSync)                                         \
  F(PFNGLISTEXTUREPROC, IsTexture)                                   \
  F(PFNGLPIXELSTOREIPROC, PixelStorei)                               \
  F(PFNGLTEXIMAGE2DPROC, TexImage2D)                                 \
  F(PFNGLTEXPARAMETERIPROC, TexParameteri)                           \
  F(PFNGLTEXSUBIMAGE1DPROC, TexSubImage1D)                           \
  F(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D)                           \
  F(PFNGLTEXSUBIMAGE3DPROC, TexSubImage3D)

// The GL functions that the driver calls. All are in GL 3.2, but for CopyImageSubData (GL_ARB_copy_image).
struct Gl {
#define CLGL_MEMBER(Type, name) Type name = nullptr;
  CLGL_REFERENCE_GL_FUNCTIONS(CLGL_MEMBER)
#undef CLGL_MEMBER
};

}  // namespace clgl::reference
