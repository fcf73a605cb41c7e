#pragma once

#include "gl/program.hpp"
#include "support/shared_object.hpp"

namespace clgl {

// Keeps GL busy for tens of milliseconds after its calls have returned, so that a missing wait shows. If GL
// turns out to be done by then, the test would prove nothing, and it lapses.
class SlowGl {
 public:
  SlowGl();

  // None of these flushes.
  void keep_busy() const;
  // The same for a caller that can do without the premise, so it never lapses.
  void occupy() const;
  // The copy comes last. The objects are both buffers, or a texture and any image.
  void copy(const GlObject& from, const GlObject& to) const;

 private:
  void calibrate() const;
  void draw(const gl::Texture& from, const gl::Texture& to, int passes) const;

  gl::Program program_;
  GlObject idle_source_{ObjectKind::texture};
  GlObject idle_target_{ObjectKind::texture};
};

// What SlowGl can copy from into an object of this kind.
inline ObjectKind source_kind_for(ObjectKind kind) { return kind == ObjectKind::buffer ? kind : ObjectKind::texture; }

}  // namespace clgl
