// Draws one layer of an array texture over the viewport. The host defines SAMPLER and COLOUR to suit the format, and
// DEPTH to draw it as depth.

#ifdef VERTEX
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
#endif

#ifdef FRAGMENT
uniform highp SAMPLER source;
uniform int plane;
#ifdef DEPTH
void main() { gl_FragDepth = texelFetch(source, ivec3(gl_FragCoord.xy, plane), 0).r; }
#else
out COLOUR colour;
void main() { colour = texelFetch(source, ivec3(gl_FragCoord.xy, plane), 0); }
#endif
#endif
