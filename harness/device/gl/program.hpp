#pragma once

#include "gl/objects.hpp"

namespace clgl::gl {

// One GLSL source holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`, with no #version line: it is
// compiled as GLSL 3.30 or GLSL ES 3.00. A program belongs to the context that made it, as its vertex array does.
class Program : public Object {
 public:
  explicit Program(std::string_view source);

  void use() const;
  GLint uniform(const char* name) const { return glGetUniformLocation(this->name(), name); }

 private:
  Object vertex_array_{Kind::vertex_array};
};

}  // namespace clgl::gl
