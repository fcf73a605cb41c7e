// Fills a whole 2D image in OpenCL C 1.1, one work-item a pixel. The device converts the colour to the image's format.

#define FILL_IMAGE(type, write_image)                                       \
  kernel void fill_image_##type(write_only image2d_t image, type##4 colour) { \
    const int item = get_global_id(0);                                      \
    const int width = get_image_width(image);                               \
    const int2 pixel = (int2)(item % width, item / width);                  \
    if (pixel.y < get_image_height(image)) write_image(image, pixel, colour); \
  }

FILL_IMAGE(float, write_imagef)
FILL_IMAGE(int, write_imagei)
FILL_IMAGE(uint, write_imageui)
