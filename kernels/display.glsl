// Shows a texture over the whole framebuffer, through an ordinary sampler.

#ifdef VERTEX
out vec2 place;

void main() {
  place = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
  gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D picture;
in vec2 place;
out vec4 colour;

void main() { colour = texture(picture, place); }
#endif
