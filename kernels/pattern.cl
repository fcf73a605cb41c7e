// Rings that move outwards from frame to frame, in whole numbers so that the host gets the same.

kernel void rings(write_only image2d_t image, int frame) {
  const int width = get_image_width(image);
  const int height = get_image_height(image);
  const int x = get_global_id(0) % width;
  const int y = get_global_id(0) / width;
  if (y >= height) return;
  const int dx = x - width / 2;
  const int dy = y - height / 2;
  const int4 colour = (int4)(((dx * dx + dy * dy) / 16 - 8 * frame) & 255, x * 255 / width, y * 255 / height, 255);
  write_imagef(image, (int2)(x, y), convert_float4(colour) / 255.0f);
}
