#include "player/preview-views.h"

PxwPixels *pxw_pixels_new(const PxwPicture *picture)
{
  const PxwFrame *frame = pxw_picture_get_frame(picture);
  gsize row = pxw_format_row_bytes(&frame->format, 0, frame->width);
  guint8 *copy = g_malloc_n(frame->height, row);
  for (gsize y = 0; y < (gsize)frame->height; y++)
    memcpy(copy + y * row, (const guint8 *)frame->planes[0] + y * frame->strides[0], row);

  PxwPixels *pixels = g_atomic_rc_box_new(PxwPixels);
  *pixels = (PxwPixels){frame->width, frame->height, g_bytes_new_take(copy, frame->height * row)};
  return pixels;
}

PxwPixels *pxw_pixels_ref(PxwPixels *pixels)
{
  return g_atomic_rc_box_acquire(pixels);
}

static void clear_pixels(gpointer data)
{
  g_bytes_unref(((PxwPixels *)data)->bytes);
}

void pxw_pixels_unref(PxwPixels *pixels)
{
  g_atomic_rc_box_release_full(pixels, clear_pixels);
}

static void clear_value(gpointer data)
{
  g_free(((PxwProbeValue *)data)->node);
}

PxwProbe *pxw_probe_new(int x, int y)
{
  PxwProbe *probe = g_atomic_rc_box_new(PxwProbe);
  *probe = (PxwProbe){x, y, g_array_new(FALSE, TRUE, sizeof(PxwProbeValue))};
  g_array_set_clear_func(probe->values, clear_value);
  return probe;
}

PxwProbe *pxw_probe_ref(PxwProbe *probe)
{
  return g_atomic_rc_box_acquire(probe);
}

static void clear_probe(gpointer data)
{
  g_array_unref(((PxwProbe *)data)->values);
}

void pxw_probe_unref(PxwProbe *probe)
{
  g_atomic_rc_box_release_full(probe, clear_probe);
}
