// Copies an integer texture to the framebuffer, after arithmetic that no compiler can leave out.

#ifdef VERTEX
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
#endif

#ifdef FRAGMENT
uniform highp usampler2D source;
uniform int rounds;
out uvec4 colour;

void main() {
  // A xorshift generator that starts from anything but zero never reaches zero.
  uint state = uint(gl_FragCoord.x) + 1u;
  for (int i = 0; i < rounds; ++i) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
  }
  // The discard keeps a rasterizer from dropping the passes that later ones cover.
  if (state == 0u) discard;
  colour = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
}
#endif
