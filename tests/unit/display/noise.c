#include "noise.h"

#define PADDING 3 /* pixels */

PxwPicture *noise_new(int width, int height, gboolean opaque, guint32 seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  gsize row = (gsize)width + PADDING, count = row * height;
  guint32 *pixels = g_new(guint32, count);
  for (gsize i = 0; i < count; i++)
    pixels[i] = g_rand_int(random) | (opaque ? GUINT32_TO_LE(0xff000000) : 0);
  PxwFrame frame = {
      .format = {.opaque = opaque},
      .width = width,
      .height = height,
      .planes = {pixels},
      .strides = {row * 4},
  };
  return pxw_picture_wrap(&frame, g_free, pixels);
}
