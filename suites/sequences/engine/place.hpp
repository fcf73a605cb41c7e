#pragma once

#include "sequences/engine/world.hpp"

// What the ways of reading and writing an object have in common.
namespace clgl::sequence {

// The part of an object that a step works on.
struct Place {
  Place(World& world, const Step& step, std::size_t nth = 0);

  World& world;
  Object& object;
  const Shape& shape;
  gl::Plane plane;
  cl::Box box;
  // For a step of OpenCL.
  SharingCompute* sharing = nullptr;
  cl_command_queue queue = nullptr;
  cl_mem memory = nullptr;

  const Format& format() const { return *shape.format; }
  const gl::Texture& texture() const { return *object.texture; }
  Extent extent() const { return {box.region[0], box.region[1], box.region[2]}; }
  std::size_t offset() const { return box.origin[0]; }  // in a buffer
  std::size_t bytes() const { return extent().count() * format().texel_bytes(); }

  Texels expected() const { return object.content_of(plane).part(box); }
  void expect_from_now_on(const Texels& texels) const { object.content_of(plane).paste(texels, box.origin); }
  // What does not fit the box is cut off, and what is too short is repeated.
  Texels holding(const Bytes& pattern) const;
  // New data for the box, which the model takes as written. So decline a step before asking for it.
  Texels new_texels() const;
  // The same with one pattern all over. A black or a white one can take a driver's fast path.
  Texels new_pattern(std::size_t texels = 1) const;
};

using Use = void (*)(const Place& place);

// These run `use` on the step's thread, after what that needs, and for GL check its errors afterwards.
Action gl_action(Verb verb, std::string_view way, std::function<void(World&, const Step&)> perform);
Action gl_use(Verb verb, std::string_view way, Use use);
Action cl_use(Verb verb, std::string_view way, Use use);

// For Action::where().
decltype(Action::fits) shape_is(bool (*condition)(const Shape&));

}  // namespace clgl::sequence
