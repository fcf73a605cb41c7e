#include "faults/damage.hpp"
#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

bool is_shared_renderbuffer(cl_mem memory) { return gl_type_of(memory) == CL_GL_OBJECT_RENDERBUFFER; }

void renderbuffer_upside_down(Table& table) {
  damage_after_acquire(table, {is_shared_renderbuffer, flip_rows});
  damage_before_release(table, {is_shared_renderbuffer, flip_rows});
}

void renderbuffer_writes_lost(Table& table) { damage_before_release(table, {is_shared_renderbuffer, zero_contents}); }

void renderbuffer_wrong_error(Table& table) {
  table.clCreateFromGLRenderbuffer = [](cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) {
    cl_mem image = next.clCreateFromGLRenderbuffer(context, flags, name, error);
    if (error && *error == CL_INVALID_OPERATION) *error = CL_INVALID_GL_OBJECT;
    return image;
  };
}

}  // namespace

Faults renderbuffer_faults() {
  return {
      {"renderbuffer-upside-down", renderbuffer_upside_down},
      {"renderbuffer-writes-lost", renderbuffer_writes_lost},
      {"renderbuffer-wrong-error", renderbuffer_wrong_error},
  };
}

}  // namespace clgl::reference
