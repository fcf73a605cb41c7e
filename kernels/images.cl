// Moves each texel of an image to or from a buffer of four-channel colours, one work-item a texel.
// The host defines IMAGE (the type), AXES (1 to 3, layers included), and the switches below where they apply.

#ifdef WRITES_3D
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif

#if AXES == 1
#define AT(i, size) (i)
#elif AXES == 2
#define AT(i, size) (int2)(i % size.x, i / size.x)
#else
#define AT(i, size) (int4)(i % size.x, i / size.x % size.y, i / (size.x * size.y), 0)
#endif

#ifdef SAMPLERLESS
#define SOURCE(image) image
#else
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
#define SOURCE(image) image, nearest
#endif

// size.w is the number of texels.
#define READ(type, read_image)                                                     \
  kernel void read_##type(read_only IMAGE image, global type##4 * colours, int4 size) { \
    const int i = get_global_id(0);                                                \
    if (i < size.w) colours[i] = read_image(SOURCE(image), AT(i, size));           \
  }

#define WRITE(type, write_image)                                                           \
  kernel void write_##type(write_only IMAGE image, global const type##4 * colours, int4 size) { \
    const int i = get_global_id(0);                                                        \
    if (i < size.w) write_image(image, AT(i, size), colours[i]);                           \
  }

READ(float, read_imagef)
READ(int, read_imagei)
READ(uint, read_imageui)

#ifndef READ_ONLY
WRITE(float, write_imagef)
WRITE(int, write_imagei)
WRITE(uint, write_imageui)
#endif
