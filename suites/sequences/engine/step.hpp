#pragma once

#include <string>
#include <vector>

#include "gl/texture.hpp"

// A program as data. Any list of steps is a legal program, because a step that the state does not allow is left out.
// So a program is shrunk by deleting steps and words.
namespace clgl::sequence {

struct Action;

// The GL context that is current on a thread: the test's own, none, another of its share group, or one of another
// group.
enum class Thread { main, no_gl, shared_gl, unrelated_gl };
constexpr std::array<std::string_view, 4> names_of(Thread) { return {"main", "no_gl", "shared_gl", "unrelated_gl"}; }
constexpr bool sees_gl_objects(Thread thread) { return thread == Thread::main || thread == Thread::shared_gl; }

enum class ClContext { first, second };
constexpr std::array<std::string_view, 2> names_of(ClContext) { return {"first", "second"}; }

enum class Queue { first, second, out_of_order };
constexpr std::array<std::string_view, 3> names_of(Queue) { return {"first", "second", "out_of_order"}; }

enum class Access { read_write, read_only, write_only };
constexpr std::array<std::string_view, 3> names_of(Access) { return {"read_write", "read_only", "write_only"}; }

// An object can be wrapped twice at once, for two levels or faces.
enum class View { first, second };
constexpr std::array<std::string_view, 2> names_of(View) { return {"first", "second"}; }

enum class Usage {
  dynamic_draw,
  dynamic_read,
  dynamic_copy,
  static_draw,
  static_read,
  static_copy,
  stream_draw,
  stream_read,
  stream_copy
};
constexpr std::array<std::string_view, 9> names_of(Usage) {
  return {"dynamic_draw", "dynamic_read", "dynamic_copy", "static_draw", "static_read",
          "static_copy",  "stream_draw",  "stream_read",  "stream_copy"};
}

// Where a buffer is first bound. Some drivers place its store by that.
enum class Binding { array, element_array, copy_write, pixel_pack, pixel_unpack, uniform, transform_feedback };
constexpr std::array<std::string_view, 7> names_of(Binding) {
  return {"array", "element_array", "copy_write", "pixel_pack", "pixel_unpack", "uniform", "transform_feedback"};
}

// A buffer, a texture or a renderbuffer, in a program's text a letter.
enum class ObjectName { a, b, c, d };
constexpr std::array<std::string_view, 4> names_of(ObjectName) { return {"a", "b", "c", "d"}; }

using Triple = std::array<std::size_t, 3>;

// Each verb uses a few of the fields. Their defaults are the plainest choice, and are left out of the text.
struct Step {
  const Action* action = nullptr;
  std::vector<ObjectName> objects;

  const Target* target = &target_named("2d");  // any face stands for a cube map
  const Format* format = &format_named("rgba8");
  Triple size{16, 8, 2};  // a buffer has the first as its bytes
  std::size_t levels = 1;
  Usage usage{};
  Binding binding{};

  std::size_t level = 0;
  std::size_t face = 0;  // counted on from the object's target
  View view{};
  Access access{};
  // These two are cut to fit the object. A region of 0 reaches its end.
  Triple origin{};
  Triple region{};

  ClContext context{};
  Queue queue{};
  Thread thread{};
};

using Program = std::vector<Step>;

// "make-image a way=immutable target=3d size=19,13,5"
std::string to_string(const Step& step);

// A step ends at a line's end or a semicolon, and # starts a comment. Throws std::invalid_argument, which names the
// line.
Program parse_program(std::string_view text, std::size_t first_line = 1);

}  // namespace clgl::sequence
