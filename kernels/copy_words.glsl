// Copies a buffer through vertex fetch and transform feedback.

#ifdef VERTEX
layout(location = 0) in uint word;
flat out uint copied;
void main() {
  copied = word;
  gl_Position = vec4(0.0);
}
#endif

#ifdef FRAGMENT
void main() {}
#endif
