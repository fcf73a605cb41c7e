#pragma once

#include <algorithm>
#include <functional>

#include "catalogue/features.hpp"
#include "catalogue/needs.hpp"
#include "sequences/engine/step.hpp"

namespace clgl::sequence {

class State;
class World;

// What a step does to the model.
enum class Verb {
  make_buffer,
  make_image,
  describe,
  gl_write_buffer,
  gl_write_image,
  gl_read_buffer,
  gl_read_image,
  gl_copy,
  bind,
  leave,
  gl_busy,
  delete_object,
  make_context,
  wrap,
  query,
  unwrap,
  acquire,
  cl_write_buffer,
  cl_write_image,
  cl_read_buffer,
  cl_read_image,
  cl_copy,
  cl_busy,
  release,
  mistake,
  end,
};
constexpr std::array<std::string_view, 26> names_of(Verb) {
  return {"make-buffer",    "make-image",
          "describe",       "gl-write-buffer",
          "gl-write-image", "gl-read-buffer",
          "gl-read-image",  "gl-copy",
          "bind",           "leave",
          "gl-busy",        "delete",
          "make-context",   "wrap",
          "query",          "unwrap",
          "acquire",        "cl-write-buffer",
          "cl-write-image", "cl-read-buffer",
          "cl-read-image",  "cl-copy",
          "cl-busy",        "release",
          "mistake",        "end"};
}

// In one level of an object. It bounds the time and the memory that a step can take.
inline constexpr std::size_t most_texels = 1 << 22;

// What the rules must know of a way besides its verb.
enum class Mark {
  whole,       // it ignores a step's origin and region
  immutable,   // it makes storage that cannot be made again
  base_level,  // it sets GL_TEXTURE_BASE_LEVEL to the step's level
  gl_map,      // it writes a buffer through a map
  gl_gpu,      // it writes a buffer by a command that the GPU runs
  read_back,   // it reads a texture with glGetTexImage
  gl_store,    // it works only on a buffer whose store GL has allocated
  gl_sharing,  // it is particular to cl_khr_gl_sharing
  kernel,      // a kernel uses the object, so its access flag counts
  copy,        // it is one of OpenCL's copy commands
  via_buffer,  // between an image and a buffer
  no_object,   // for a mistake that needs none
};

// One way of doing what a verb says.
struct Action {
  Verb verb;
  std::string_view way;  // empty for the plainest
  std::function<void(World&, const Step&)> perform;
  std::function<bool(const State&, const Step&)> fits;  // beyond what its verb asks of the state
  std::vector<Need> needs;
  Features features;
  std::set<Mark> marks;
  std::string_view requirement;  // that a failure breaks, if not its verb's

  bool is(Mark mark) const { return marks.contains(mark); }

  Action& where(decltype(fits) condition) { return fits = std::move(condition), *this; }
  Action& needing(Need need) { return needs.push_back(std::move(need)), *this; }
  Action& using_feature(Feature feature) { return features.insert(feature), *this; }
  Action& marked(std::initializer_list<Mark> more) { return marks.insert(more), *this; }
  Action& checking(std::string_view id) { return requirement = id, *this; }
};

using Actions = std::vector<Action>;

// Always in one order, on which the program for a seed depends.
const Actions& every_action();
// Throws std::invalid_argument.
const Action& action_named(Verb verb, std::string_view way = {});

// The least and the most.
std::pair<std::size_t, std::size_t> objects_taken_by(const Action& action);

// Each has a file of its own.
Actions making_actions();
Actions gl_state_actions();
Actions gl_buffer_actions();
Actions gl_image_actions();
Actions context_actions();
Actions wrapping_actions();
Actions handover_actions();
Actions cl_buffer_actions();
Actions cl_image_actions();
Actions copy_actions();
Actions wrapping_mistakes();
Actions command_mistakes();

}  // namespace clgl::sequence
