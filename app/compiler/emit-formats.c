#include "compiler/emit-formats.h"

static const char *boolean(gboolean value)
{
  return value ? "true" : "false";
}

static const char *yuv_planes(PxwWriter *writer, const PxwStep *step)
{
  const PxwFormat *format = &step->format;
  const char *luma = pxw_writer_frame_plane(writer, step, 0),
             *cb = pxw_writer_frame_plane(writer, step, 1);
  if (format->layout == PXW_LAYOUT_YUV_PAIRED)
    return pxw_writer_printf(writer,
                             ".luma = %s, .cb = %s, .cr = {%s.bytes + %d, %s.stride}, .spacing = 2",
                             luma, cb, cb, format->depth > 8 ? 2 : 1, cb);
  const char *planes = pxw_writer_printf(writer, ".luma = %s, .cb = %s, .cr = %s, .spacing = 1",
                                         luma, cb, pxw_writer_frame_plane(writer, step, 2));
  if (format->opaque)
    return planes;
  return pxw_writer_printf(writer, "%s, .alpha = %s, .has_alpha = true", planes,
                           pxw_writer_frame_plane(writer, step, 3));
}

static const char *yuv_coding(PxwWriter *writer, const PxwFormat *format)
{
  static const double weights[][2] = {[PXW_MATRIX_BT709] = {0.2126, 0.0722},
                                      [PXW_MATRIX_BT601] = {0.299, 0.114},
                                      [PXW_MATRIX_BT2020] = {0.2627, 0.0593}};
  int unit = 1 << (format->depth - 8), limit = 256 * unit - 1;
  gboolean has_fields = format->half_height && format->scan != PXW_SCAN_PROGRESSIVE;
  return pxw_writer_printf(
      writer,
      ".bytes = %d, .shift = %d, .half_x = %d, .half_y = %d, .cosited_x = %s, .cosited_y = %s, "
      "%s.limit = %d, "
      ".black = %d, .luma_span = %d, .neutral = %d, .chroma_span = %d, .kr = %s, .kb = %s",
      format->depth > 8 ? 2 : 1, format->high_bits && format->depth > 8 ? 16 - format->depth : 0,
      format->half_width, format->half_height, boolean(format->cosited_x),
      boolean(format->cosited_y), has_fields ? ".fields = true, " : "", limit,
      format->full_range ? 0 : 16 * unit, format->full_range ? limit : 219 * unit, 128 * unit,
      format->full_range ? limit : 224 * unit, pxw_writer_float(writer, weights[format->matrix][0]),
      pxw_writer_float(writer, weights[format->matrix][1]));
}

static const char *yuv(PxwWriter *writer, const PxwStep *step)
{
  /* Its parts belong to the kernel itself, even when read_source() is the one that asks. */
  gboolean in_sources = writer->in_sources;
  writer->in_sources = FALSE;
  const char *planes = yuv_planes(writer, step);
  const char *width = pxw_writer_width(writer, step), *height = pxw_writer_height(writer, step);
  writer->in_sources = in_sources;
  return pxw_writer_local(writer, "Yuv", pxw_writer_name(writer, step, "frame"),
                          pxw_writer_printf(writer, "{%s, .width = %s, .height = %s, %s}", planes,
                                            width, height, yuv_coding(writer, &step->format)));
}

PxwAccess pxw_access_frame(PxwWriter *writer, const PxwStep *step)
{
  static const char *const names[] = {[PXW_LAYOUT_RGBA8] = "rgba8",
                                      [PXW_LAYOUT_BGRA8] = "rgba8",
                                      [PXW_LAYOUT_RGBA16] = "rgba16",
                                      [PXW_LAYOUT_RGBAF] = "rgbaf"};
  if (step->ring)
    return (PxwAccess){"floats",
                       pxw_writer_printf(writer, "%s, %d", pxw_writer_ring_plane(writer, step),
                                         PXW_RING_CHANNELS)};
  if (pxw_step_is_yuv(step))
    return (PxwAccess){"yuv", yuv(writer, step), &step->format, .yuv = TRUE};
  return (PxwAccess){names[step->format.layout], pxw_writer_frame_plane(writer, step, 0),
                     &step->format};
}

PxwAccess pxw_access_stored(PxwWriter *writer, const PxwStep *step)
{
  return (PxwAccess){"floats",
                     pxw_writer_printf(writer, "%s, %d", pxw_writer_stored_plane(writer, step),
                                       pxw_step_count_channels(step))};
}

PxwAccess pxw_access_sink(PxwWriter *writer, const PxwStep *sink)
{
  return sink->stored ? pxw_access_stored(writer, sink) : pxw_access_frame(writer, sink);
}

static const char *wrap_if(PxwWriter *writer, gboolean condition, const char *function,
                           const char *pixel)
{
  return condition ? pxw_writer_printf(writer, "%s(%s)", function, pixel) : pixel;
}

static const char *order_channels(PxwWriter *writer, const PxwFormat *format, const char *pixel)
{
  return wrap_if(writer, format->layout == PXW_LAYOUT_BGRA8,
                 writer->listing == PXW_LISTING_PORTABLE ? "swap_if_blue_first" : "swap_red_blue",
                 pixel);
}

const char *pxw_access_after_load(PxwWriter *writer, PxwAccess access, const char *pixel)
{
  if (!access.format || access.yuv)
    return pixel;
  pixel = order_channels(writer, access.format, pixel);
  pixel = wrap_if(writer, access.format->gray, "known_gray", pixel);
  return wrap_if(writer, access.format->opaque, "known_opaque", pixel);
}

const char *pxw_access_before_store(PxwWriter *writer, PxwAccess access, const char *pixel)
{
  if (!access.format)
    return pixel;
  pixel = wrap_if(writer, access.format->opaque, "over_black", pixel);
  return order_channels(writer, access.format, pixel);
}
