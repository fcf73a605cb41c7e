// Copies a texture to the viewport. The host defines SAMPLER and COLOUR to suit the format.

#ifdef VERTEX
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
#endif

#ifdef FRAGMENT
uniform highp SAMPLER source;
uniform ivec2 shift;
out COLOUR colour;
void main() { colour = texelFetch(source, ivec2(gl_FragCoord.xy) + shift, 0); }
#endif
