// What the built-in queries say of a depth or multisample image. The host defines IMAGE (the type), ARRAY and
// MULTISAMPLE where they apply, and the ORDER and TYPE that it should have if OpenCL C has names for them.

#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#ifdef MULTISAMPLE
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable
#endif

#ifdef ARRAY
#define LAYERS(image) (int)get_image_array_size(image)
#else
#define LAYERS(image) 1
#endif

#ifdef ORDER
#define WRONG_FORMAT(image) get_image_channel_order(image) != ORDER, get_image_channel_data_type(image) != TYPE
#else
#define WRONG_FORMAT(image) 0, 0
#endif

kernel void describe(read_only IMAGE image, global int4* facts) {
  if (get_global_id(0) > 0) return;
  facts[0] = (int4)(get_image_width(image), get_image_height(image), LAYERS(image), 0);
  facts[1] = (int4)(get_image_dim(image), WRONG_FORMAT(image));
}
