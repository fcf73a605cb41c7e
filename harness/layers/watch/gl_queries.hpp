// Asks the program's own GL context about its state. No query changes that state or raises a GL error.
#pragma once

#include <map>
#include <set>

#include "check/gl_tracker.hpp"
#include "preload/observer.h"

namespace clgl::watch {

#define CLGL_WATCH_GL_FUNCTIONS(F)                                                     \
  F(PFNGLACTIVETEXTUREPROC, ActiveTexture)                                             \
  F(PFNGLBINDBUFFERPROC, BindBuffer)                                                   \
  F(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                                         \
  F(PFNGLBINDRENDERBUFFERPROC, BindRenderbuffer)                                       \
  F(PFNGLBINDTEXTUREPROC, BindTexture)                                                 \
  F(PFNGLGETACTIVEATTRIBPROC, GetActiveAttrib)                                         \
  F(PFNGLGETACTIVEUNIFORMBLOCKIVPROC, GetActiveUniformBlockiv)                         \
  F(PFNGLGETACTIVEUNIFORMPROC, GetActiveUniform)                                       \
  F(PFNGLGETATTRIBLOCATIONPROC, GetAttribLocation)                                     \
  F(PFNGLGETBUFFERPARAMETERI64VPROC, GetBufferParameteri64v)                           \
  F(PFNGLGETERRORPROC, GetError)                                                       \
  F(PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC, GetFramebufferAttachmentParameteriv) \
  F(PFNGLGETINTEGERI_VPROC, GetIntegeri_v)                                             \
  F(PFNGLGETINTEGERVPROC, GetIntegerv)                                                 \
  F(PFNGLGETPROGRAMINTERFACEIVPROC, GetProgramInterfaceiv)                             \
  F(PFNGLGETPROGRAMIVPROC, GetProgramiv)                                               \
  F(PFNGLGETPROGRAMPIPELINEIVPROC, GetProgramPipelineiv)                               \
  F(PFNGLGETPROGRAMRESOURCEIVPROC, GetProgramResourceiv)                               \
  F(PFNGLGETRENDERBUFFERPARAMETERIVPROC, GetRenderbufferParameteriv)                   \
  F(PFNGLGETSTRINGIPROC, GetStringi)                                                   \
  F(PFNGLGETSTRINGPROC, GetString)                                                     \
  F(PFNGLGETTEXLEVELPARAMETERIVPROC, GetTexLevelParameteriv)                           \
  F(PFNGLGETTEXPARAMETERIVPROC, GetTexParameteriv)                                     \
  F(PFNGLGETUNIFORMIVPROC, GetUniformiv)                                               \
  F(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation)                                   \
  F(PFNGLGETVERTEXATTRIBIVPROC, GetVertexAttribiv)                                     \
  F(PFNGLISBUFFERPROC, IsBuffer)                                                       \
  F(PFNGLISENABLEDPROC, IsEnabled)                                                     \
  F(PFNGLISFRAMEBUFFERPROC, IsFramebuffer)                                             \
  F(PFNGLISRENDERBUFFERPROC, IsRenderbuffer)                                           \
  F(PFNGLISTEXTUREPROC, IsTexture)

// In tenths: 43 is 4.3. NVIDIA reports just the version that was asked for, and offers the rest as extensions.
struct Since {
  int gl;
  int es;
  std::string_view extension;
};
inline constexpr int never = 1000;
inline constexpr Since compute_shaders{43, 31, "GL_ARB_compute_shader"};
inline constexpr Since storage_blocks{43, 31, "GL_ARB_shader_storage_buffer_object"};

// What a linked GLSL program can reach.
struct ProgramInputs {
  struct Unit {
    GLint location;  // of the uniform that holds its number
    GLenum target;   // 0 for an image unit
  };

  std::vector<GLuint> attributes;
  std::set<std::string> built_in_attributes;
  std::vector<Unit> units;
  GLint uniform_blocks = 0;
  GLint storage_blocks = 0;
};

// Only for the thread on which its context is current.
class GlQueries {
 public:
  GlQueries(checks::GlContext& asked, clgl_function_finder* find);

  // Below GL 3.2 and GLES 3.0 nothing else may be called.
  bool can_ask() const { return has({32, 30}); }
  bool has(Since since) const;
  bool is_es() const { return is_es_; }
  bool has_fixed_function() const { return has_fixed_function_; }
  // While a display list is being compiled, most calls do nothing yet.
  bool is_compiling_a_list() const;
  bool runs_an_arb_fragment_program() const;

  GLint integer(GLenum name) const;
  GLint integer(GLenum name, GLuint index) const;
  // Nothing for a target that is not known, or that this GL lacks.
  std::optional<checks::GlName> bound_to(GLenum target) const;

  checks::GlContext& context;
  std::map<GLuint, ProgramInputs> programs;
  unsigned programs_generation = 0;

#define CLGL_MEMBER(Type, name) Type name = nullptr;
  CLGL_WATCH_GL_FUNCTIONS(CLGL_MEMBER)
#undef CLGL_MEMBER

 private:
  int version_ = 0;
  bool is_es_ = false;
  bool has_fixed_function_ = false;
  std::set<std::string, std::less<>> extensions_;
};

// Also for GL_BUFFER and GL_TEXTURE.
std::optional<checks::GlName::Kind> kind_bound_to(GLenum target);

}  // namespace clgl::watch
