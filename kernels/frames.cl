// The work of a benchmark's frame: one work-item moves one RGBA8 texel between `texels` and the frame.

#define PLACE (int2)(get_global_id(0), get_global_id(1))
#define INDEX (get_global_id(1) * get_global_size(0) + get_global_id(0))

kernel void to_buffer(global uint* frame, global const uint* texels) { frame[INDEX] = texels[INDEX]; }

kernel void from_buffer(global const uint* frame, global uint* texels) { texels[INDEX] = frame[INDEX]; }

#ifdef __IMAGE_SUPPORT__
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void to_image(write_only image2d_t frame, global const uchar4* texels) {
  write_imagef(frame, PLACE, convert_float4(texels[INDEX]) * (1.0f / 255));
}

kernel void from_image(read_only image2d_t frame, global uchar4* texels) {
  texels[INDEX] = convert_uchar4(read_imagef(frame, nearest, PLACE) * 255 + 0.5f);
}
#endif
