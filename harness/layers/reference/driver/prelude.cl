// Gives a program the depth and multisample image types, on a base that has neither. driver/stand_ins.hpp has the
// host's half. It needs a compiler that is built on Clang.
#if __OPENCL_C_VERSION__ >= 120 && !defined(CLGL_PRELUDE)
#define CLGL_PRELUDE

// The base's compiler would warn of a pragma that enables these.
#pragma clang diagnostic ignored "-Wignored-pragmas"
#ifndef cl_khr_depth_images
#define cl_khr_depth_images 1
#endif
#ifndef cl_khr_gl_msaa_sharing
#define cl_khr_gl_msaa_sharing 1
#endif

// Each new type is an old one. The alignment of a parameter, which changes nothing else, remembers which it was.
#define image2d_depth_t image2d_t __attribute__((aligned(32)))
#define image2d_array_depth_t image2d_array_t __attribute__((aligned(32)))
#define image2d_msaa_depth_t image2d_array_t __attribute__((aligned(64)))
#define image2d_array_msaa_depth_t image2d_array_t __attribute__((aligned(64)))
#define image2d_msaa_t image2d_array_t __attribute__((aligned(128)))
#define image2d_array_msaa_t image2d_array_t __attribute__((aligned(128)))
#define CLGL_IS_DEPTH(image) (__alignof__(image) == 32 || __alignof__(image) == 64)
#define CLGL_IS_MULTISAMPLE(image) (__alignof__(image) >= 64)

#define CLGL_FUNCTION static inline __attribute__((overloadable, always_inline, unused))

// A multisample image has (2 * layers - 1) * samples planes, and the samples are a power of two.
CLGL_FUNCTION int clgl_samples(int planes) { return planes & -planes; }
CLGL_FUNCTION size_t clgl_layers(int planes) { return (planes / clgl_samples(planes) + 1) / 2; }

// The order of the base's image tells which depth format it stands for.
CLGL_FUNCTION float clgl_depth(int order, float4 texel) { return order == CLK_A ? texel.w : texel.x; }
CLGL_FUNCTION int clgl_depth_order(int order) { return order == CLK_R ? CLK_DEPTH : CLK_DEPTH_STENCIL; }
CLGL_FUNCTION int clgl_depth_type(int order, int type) { return order == CLK_A ? CLK_UNORM_INT24 : type; }

// The base's functions get second names, since their own are about to be macros. In PoCL they are macros already.
#define CLGL_QUERIES(image_t)                                                                          \
  CLGL_FUNCTION int clgl_order(image_t image) { return get_image_channel_order(image); }               \
  CLGL_FUNCTION int clgl_type(image_t image) { return get_image_channel_data_type(image); }
#define CLGL_ARRAY_QUERIES(image_t) \
  CLGL_QUERIES(image_t)             \
  CLGL_FUNCTION size_t clgl_planes(image_t image) { return get_image_array_size(image); }
#define CLGL_FLAT_QUERIES(access)            \
  CLGL_QUERIES(access image1d_t)             \
  CLGL_QUERIES(access image1d_buffer_t)      \
  CLGL_QUERIES(access image2d_t)             \
  CLGL_ARRAY_QUERIES(access image1d_array_t) \
  CLGL_ARRAY_QUERIES(access image2d_array_t)

#define CLGL_READ(texel, name, read, image_t, place) \
  CLGL_FUNCTION texel name(image_t image, place at) { return read(image, at); }
#define CLGL_FLAT_READS(texel, name, read, access)           \
  CLGL_READ(texel, name, read, access image1d_t, int)        \
  CLGL_READ(texel, name, read, access image1d_buffer_t, int) \
  CLGL_READ(texel, name, read, access image1d_array_t, int2) \
  CLGL_READ(texel, name, read, access image2d_t, int2)       \
  CLGL_READ(texel, name, read, access image2d_array_t, int4)
#define CLGL_SAMPLED_READS(texel, name, read, image_t, axes)                                                          \
  CLGL_FUNCTION texel name(read_only image_t image, sampler_t how, int##axes at) { return read(image, how, at); }     \
  CLGL_FUNCTION texel name(read_only image_t image, sampler_t how, float##axes at) { return read(image, how, at); }
#define CLGL_MULTISAMPLE_READS(texel, name, read)                                             \
  CLGL_FUNCTION texel name(read_only image2d_array_t image, int2 at, int sample) {            \
    return read(image, (int4)(at, sample, 0));                                                \
  }                                                                                           \
  CLGL_FUNCTION texel name(read_only image2d_array_t image, int4 at, int sample) {            \
    return read(image, (int4)(at.xy, at.z * clgl_samples(clgl_planes(image)) + sample, 0));   \
  }

CLGL_FLAT_QUERIES(read_only)
CLGL_FLAT_QUERIES(write_only)
CLGL_QUERIES(read_only image3d_t)
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
CLGL_QUERIES(write_only image3d_t)
#endif

#if __OPENCL_C_VERSION__ == 200 || (__OPENCL_C_VERSION__ > 200 && defined(__opencl_c_read_write_images))
CLGL_FLAT_QUERIES(read_write)
CLGL_QUERIES(read_write image3d_t)
#define CLGL_READ_WRITE_READS(texel, name, read) \
  CLGL_FLAT_READS(texel, name, read, read_write) \
  CLGL_READ(texel, name, read, read_write image3d_t, int4)
#else
#define CLGL_READ_WRITE_READS(texel, name, read)
#endif

#define CLGL_READS(texel, name, read)                       \
  CLGL_FLAT_READS(texel, name, read, read_only)             \
  CLGL_READ(texel, name, read, read_only image3d_t, int4)   \
  CLGL_READ_WRITE_READS(texel, name, read)                  \
  CLGL_SAMPLED_READS(texel, name, read, image1d_t, )        \
  CLGL_SAMPLED_READS(texel, name, read, image1d_array_t, 2) \
  CLGL_SAMPLED_READS(texel, name, read, image2d_t, 2)       \
  CLGL_SAMPLED_READS(texel, name, read, image2d_array_t, 4) \
  CLGL_SAMPLED_READS(texel, name, read, image3d_t, 4)       \
  CLGL_MULTISAMPLE_READS(texel, name, read)

CLGL_READS(float4, clgl_read_imagef, read_imagef)
CLGL_READS(int4, clgl_read_imagei, read_imagei)
CLGL_READS(uint4, clgl_read_imageui, read_imageui)

// write_imagef needs nothing: a depth widens to each channel. Nor do the queries of width and height.
#undef read_imagef
#undef read_imagei
#undef read_imageui
#undef get_image_array_size
#undef get_image_channel_order
#undef get_image_channel_data_type
#undef get_image_num_samples
#define read_imagef(image, ...)                                                                                   \
  __builtin_choose_expr(CLGL_IS_DEPTH(image), clgl_depth(clgl_order(image), clgl_read_imagef(image, __VA_ARGS__)), \
                        clgl_read_imagef(image, __VA_ARGS__))
#define read_imagei clgl_read_imagei
#define read_imageui clgl_read_imageui
#define get_image_array_size(image) (CLGL_IS_MULTISAMPLE(image) ? clgl_layers(clgl_planes(image)) : clgl_planes(image))
#define get_image_channel_order(image) (CLGL_IS_DEPTH(image) ? clgl_depth_order(clgl_order(image)) : clgl_order(image))
#define get_image_channel_data_type(image) \
  (CLGL_IS_DEPTH(image) ? clgl_depth_type(clgl_order(image), clgl_type(image)) : clgl_type(image))
#define get_image_num_samples(image) clgl_samples(clgl_planes(image))

#endif
#line 1
