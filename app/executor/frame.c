#include "executor/frame.h"

#include <string.h>

#define FIRST_SIDEWAYS_ORIENTATION 5

bool pxw_format_is_yuv(const PxwFormat *format)
{
  return format->layout == PXW_LAYOUT_YUV_PLANAR || format->layout == PXW_LAYOUT_YUV_PAIRED;
}

static bool is_chroma(const PxwFormat *format, int plane)
{
  return pxw_format_is_yuv(format) && (plane == 1 || plane == 2);
}

static bool same_point(PxwChromaticity a, PxwChromaticity b)
{
  return a.x == b.x && a.y == b.y;
}

bool pxw_primaries_equal(const PxwPrimaries *a, const PxwPrimaries *b)
{
  return same_point(a->red, b->red) && same_point(a->green, b->green) &&
         same_point(a->blue, b->blue) && same_point(a->white, b->white);
}

bool pxw_format_is_hdr(const PxwFormat *format)
{
  return format->transfer == PXW_TRANSFER_PQ || format->transfer == PXW_TRANSFER_HLG;
}

bool pxw_format_turns_sideways(const PxwFormat *format)
{
  return format->orientation >= FIRST_SIDEWAYS_ORIENTATION;
}

int pxw_format_count_planes(const PxwFormat *format)
{
  if (format->layout == PXW_LAYOUT_YUV_PLANAR)
    return format->opaque ? 3 : 4;
  return format->layout == PXW_LAYOUT_YUV_PAIRED ? 2 : 1;
}

size_t pxw_format_row_bytes(const PxwFormat *format, int plane, int width)
{
  size_t columns = (size_t)width;
  if (format->layout == PXW_LAYOUT_RGBAF)
    return columns * 16;
  if (format->layout == PXW_LAYOUT_RGBA16)
    return columns * 8;
  if (!pxw_format_is_yuv(format))
    return columns * 4;

  if (is_chroma(format, plane) && format->half_width)
    columns = (columns + 1) / 2;
  if (is_chroma(format, plane) && format->layout == PXW_LAYOUT_YUV_PAIRED)
    columns *= 2;
  return format->depth > 8 ? columns * 2 : columns;
}

int pxw_format_count_rows(const PxwFormat *format, int plane, int height)
{
  return is_chroma(format, plane) && format->half_height ? height - height / 2 : height;
}

bool pxw_format_equal(const PxwFormat *a, const PxwFormat *b)
{
  if (a->layout != b->layout || a->opaque != b->opaque || a->gray != b->gray ||
      a->transfer != b->transfer || a->orientation != b->orientation ||
      !pxw_primaries_equal(&a->primaries, &b->primaries) || a->raw != b->raw ||
      a->scan != b->scan || a->fit_width != b->fit_width || a->fit_height != b->fit_height)
    return false;
  return !pxw_format_is_yuv(a) ||
         (a->depth == b->depth && a->high_bits == b->high_bits && a->half_width == b->half_width &&
          a->half_height == b->half_height && a->cosited_x == b->cosited_x &&
          a->cosited_y == b->cosited_y && a->full_range == b->full_range && a->matrix == b->matrix);
}

bool pxw_format_from_name(const char *name, PxwFormat *format)
{
  static const struct {
    const char *name;
    PxwLayout layout;
    bool opaque;
  } known[] = {
      {"rgba8", PXW_LAYOUT_RGBA8, false},    {"rgbx8", PXW_LAYOUT_RGBA8, true},
      {"bgra8", PXW_LAYOUT_BGRA8, false},    {"bgrx8", PXW_LAYOUT_BGRA8, true},
      {"rgba16", PXW_LAYOUT_RGBA16, false},  {"rgbaf", PXW_LAYOUT_RGBAF, false},
      {"i420", PXW_LAYOUT_YUV_PLANAR, true}, {"nv12", PXW_LAYOUT_YUV_PAIRED, true},
  };

  for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
    if (strcmp(name, known[i].name) != 0)
      continue;
    *format = (PxwFormat){.layout = known[i].layout, .opaque = known[i].opaque};
    if (pxw_format_is_yuv(format)) {
      format->depth = 8;
      format->half_width = format->half_height = format->cosited_x = true;
    }
    return true;
  }
  return false;
}

size_t pxw_frame_count_bytes(const PxwFrame *frame)
{
  size_t bytes = 0;
  for (int plane = 0; plane < pxw_format_count_planes(&frame->format); plane++)
    bytes += pxw_format_row_bytes(&frame->format, plane, frame->width) *
             (size_t)pxw_format_count_rows(&frame->format, plane, frame->height);
  return bytes;
}

PxwFrame pxw_frame_get_rows(const PxwFrame *frame, int top, int bottom)
{
  PxwFrame rows = *frame;
  rows.height = bottom - top;
  for (int plane = 0; plane < pxw_format_count_planes(&frame->format); plane++) {
    size_t skipped = (size_t)pxw_format_count_rows(&frame->format, plane, top);
    if (frame->planes[plane])
      rows.planes[plane] = (char *)frame->planes[plane] + skipped * frame->strides[plane];
  }
  return rows;
}
