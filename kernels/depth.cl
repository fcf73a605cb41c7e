// Moves each depth of an image to or from a buffer of floats, one work-item a texel. size.w is the number of texels.
// The host defines ARRAY for an array.

#pragma OPENCL EXTENSION cl_khr_depth_images : enable

#ifdef ARRAY
#define IMAGE image2d_array_depth_t
#define AT(i, size) (int4)(i % size.x, i / size.x % size.y, i / (size.x * size.y), 0)
#else
#define IMAGE image2d_depth_t
#define AT(i, size) (int2)(i % size.x, i / size.x)
#endif

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void read_with_sampler(read_only IMAGE image, global float* depths, int4 size) {
  const int i = get_global_id(0);
  if (i < size.w) depths[i] = read_imagef(image, nearest, AT(i, size));
}

kernel void read_without_sampler(read_only IMAGE image, global float* depths, int4 size) {
  const int i = get_global_id(0);
  if (i < size.w) depths[i] = read_imagef(image, AT(i, size));
}

kernel void write_depths(write_only IMAGE image, global const float* depths, int4 size) {
  const int i = get_global_id(0);
  if (i < size.w) write_imagef(image, AT(i, size), depths[i]);
}
