#version 430
// Copies a buffer into another, from a word on, in a compute shader.

layout(local_size_x = 1) in;
layout(std430, binding = 0) readonly buffer From { uint source[]; };
layout(std430, binding = 1) buffer To { uint destination[]; };
layout(location = 0) uniform int first;
void main() {
  for (int i = 0; i < source.length(); ++i) destination[first + i] = source[i];
}
