#pragma once

#include <map>

#include "notes/notes.hpp"
#include "trace/invocation.hpp"
#include "trace/pen.hpp"

namespace clgl::trace {

// "texture" for a parameter that takes the names of textures, and so on. Empty for any other.
std::string_view kind_of_gl_name(const Invocation& call, std::size_t parameter);

// Which variable holds each handle and each GL name, and what each GL context has bound.
class Handles {
 public:
  explicit Handles(Pen& pen) : pen_(pen) {}

  // For what the program's helpers keep in variables of their own, such as `device`.
  void add_global(std::int64_t bits, std::string type, std::string name);
  void add(std::int64_t bits, Id variable);
  bool knows(std::int64_t bits) const { return handles_.contains(bits); }
  // With a cast if it was made as another type, and none if `type` is empty. Throws an Obstacle for an unknown handle.
  Expression handle(std::int64_t bits, std::string_view type = {}) const;

  void add_gl_context(const notes::GlContext& context, Id variable);
  void make_current(std::intptr_t gl_context);
  // The OpenCL context looks for GL names where that GL context does.
  void add_sharing(std::int64_t cl_context, std::intptr_t gl_context);

  void add_gl_name(std::string_view kind, std::int64_t name, Id variable);
  // A name that no call made stays a number.
  Expression gl_name(std::string_view kind, std::int64_t name, const Invocation& call) const;
  // Of any kind that OpenCL has been given.
  Expression shared_gl_name(std::int64_t name) const;

  // Follows glBind calls. Gives the bound objects that the call works on, the main one first, and then its GL context.
  std::vector<Id> follow_bindings(const Invocation& call, const std::vector<Expression>& arguments);

 private:
  struct Known {
    Expression name;
    std::string type;
  };
  struct GlName {
    std::string kind;
    std::int64_t name;
    std::intptr_t group;
    Id variable;
  };
  struct Bindings {
    std::int64_t texture_unit = 0;
    std::map<std::pair<std::int64_t, std::int64_t>, Id> objects;  // by target and unit
  };

  std::intptr_t group_of(std::int64_t context) const;
  std::intptr_t current() const;

  Pen& pen_;
  std::map<std::int64_t, Known> handles_;
  std::map<std::int64_t, std::intptr_t> groups_;  // of GL and OpenCL contexts
  std::map<int, std::intptr_t> current_;          // by thread
  std::vector<GlName> gl_names_;
  std::map<std::intptr_t, Bindings> bindings_;
};

}  // namespace clgl::trace
