#pragma once

#include <map>

#include "sequences/engine/action.hpp"

namespace clgl::sequence {

// The model takes a buffer for a row of one-byte texels, so that a part of any object is a box.
struct Shape {
  const Target* target = nullptr;  // null for a buffer
  const Format* format = nullptr;
  Extent base;
  std::size_t levels = 1;

  bool is_buffer() const { return target == nullptr; }
  bool has_target(GLenum binding) const { return !is_buffer() && target->binding() == binding; }
  // Not a buffer, a renderbuffer or a buffer texture.
  bool has_levels() const { return !is_buffer() && !target->is_renderbuffer() && !target->is_buffer(); }
  Extent extent(int level) const { return is_buffer() ? base : target->level_extent(base, level); }
  gl::TextureShape of_texture() const { return {target, format, base, static_cast<int>(levels)}; }
};

// What a step that makes an object asks for, cut to what its target allows.
Shape shape_made_by(const Step& step);

// GL and OpenCL may change some bit patterns of the others.
inline bool takes_any_bits(const Format& format) {
  return format.packed_order == GL_NONE && (format.is_integer() || format.encoding == Encoding::unorm);
}

// A GL may keep a buffer in different memory for each of these.
enum class GlWriter { sub_data, map, gpu };
inline GlWriter gl_writer_of(const Action& action) {
  if (action.is(Mark::gl_gpu) || action.verb == Verb::gl_copy) return GlWriter::gpu;
  return action.is(Mark::gl_map) ? GlWriter::map : GlWriter::sub_data;
}

struct Wrapping {
  gl::Plane plane;
  Access access{};
};

struct ObjectState {
  Shape shape;
  bool is_immutable = false;
  int base_level = 0;
  bool was_read_back = false;  // by glGetTexImage
  std::optional<GlWriter> last_writer;
  std::map<View, Wrapping> views;
  ClContext context{};       // of all its views
  bool is_acquired = false;  // with all its views

  // The level and face that a step of GL, or a wrap, names.
  gl::Plane plane_named_by(const Step& step) const;
  // A step of OpenCL works on the plane of its view.
  gl::Plane plane_for(const Step& step) const;
  cl::Box box_for(const Step& step) const;
};

// Which objects there are and who holds them, and so which steps are legal. It knows no driver and no content.
class State {
 public:
  bool allows(const Step& step) const;
  // For a step that it allows.
  Features features_of(const Step& step) const;
  void apply(const Step& step);

  const std::map<ObjectName, ObjectState>& objects() const { return objects_; }
  const ObjectState& object_of(const Step& step, std::size_t nth = 0) const {
    return objects_.at(step.objects.at(nth));
  }
  const Shape& shape_of(const Step& step, std::size_t nth = 0) const { return object_of(step, nth).shape; }

 private:
  bool verb_allows(const Step& step) const;
  bool may_make(const Step& step) const;
  bool may_wrap(const Step& step) const;
  bool has_context(ClContext context) const { return context == ClContext::first || has_second_context_; }

  std::map<ObjectName, ObjectState> objects_;
  bool has_second_context_ = false;
  std::set<const Action*> left_set_;
};

// Any such step, but for `bind` and `leave`, first undoes what those have left set.
bool uses_gl_objects(Verb verb);

}  // namespace clgl::sequence
