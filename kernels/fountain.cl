// Particles that rise from a spout and fall back. Each number is a multiple of 1/16, so the arithmetic is exact and
// the host gets the same. A vertex is (x, y, age, brightness).

kernel void advance(global float4* to, global const float4* from, global const float2* launch, int count) {
  const int i = get_global_id(0);
  if (i >= count) return;
  float4 vertex = from[i];
  vertex.x += launch[i].x;
  vertex.y += launch[i].y - 0.25f * vertex.z;
  vertex.z += 1.0f;
  if (vertex.y < 0.0f) vertex.xyz = (float3)(96.0f, 0.0f, 0.0f);
  to[i] = vertex;
}
