// Draws each particle of fountain.cl as the one pixel that it is in.

#ifdef VERTEX
uniform float side;
layout(location = 0) in vec4 particle;
flat out vec4 tint;

void main() {
  gl_Position = vec4((floor(particle.xy) + 0.5) / side * 2.0 - 1.0, 0.0, 1.0);
  gl_PointSize = 1.0;
  tint = vec4(particle.w, 255.0 - 2.0 * particle.z, 255.0, 255.0) / 255.0;
}
#endif

#ifdef FRAGMENT
flat in vec4 tint;
out vec4 colour;

void main() { colour = tint; }
#endif
