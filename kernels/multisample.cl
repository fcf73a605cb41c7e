// Reads each sample of an image into a buffer, one work-item a sample. The buffer has a plane for each sample of each
// layer. size is the width, the height, the samples of a texel and the samples in all.
// The host defines IMAGE (the type), and ARRAY and DEPTH where they apply.

#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable

#define PLANE(i, size) (i / (size.x * size.y))
#ifdef ARRAY
#define AT(i, size) (int4)(i % size.x, i / size.x % size.y, PLANE(i, size) / size.z, 0)
#else
#define AT(i, size) (int2)(i % size.x, i / size.x % size.y)
#endif

#define READ(name, type, read_image)                                                     \
  kernel void read_##name(read_only IMAGE image, global type* samples, int4 size) {      \
    const int i = get_global_id(0);                                                      \
    if (i < size.w) samples[i] = read_image(image, AT(i, size), PLANE(i, size) % size.z); \
  }

#ifdef DEPTH
READ(depth, float, read_imagef)
#else
READ(float, float4, read_imagef)
READ(int, int4, read_imagei)
READ(uint, uint4, read_imageui)
#endif

kernel void count_samples(read_only IMAGE image, global int* count) {
  if (get_global_id(0) == 0) *count = get_image_num_samples(image);
}
