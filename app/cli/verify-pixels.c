#include "cli/verify-pixels.h"

#include "graph/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define ALPHA 3
/* No multiple of a tile's side, so that every part of a tile meets every kind of patch. */
#define PATCH_WIDTH 23
#define PATCH_HEIGHT 13
#define PADDING_BYTE 0xff

static gboolean is_yuv(const PxwFormat *format)
{
  return format->layout == PXW_LAYOUT_YUV_PLANAR || format->layout == PXW_LAYOUT_YUV_PAIRED;
}

static gboolean has_alpha(const PxwFormat *format)
{
  return !format->opaque && format->layout != PXW_LAYOUT_YUV_PAIRED;
}

static int count_bits(const PxwFormat *format)
{
  if (is_yuv(format))
    return format->depth;
  return format->layout == PXW_LAYOUT_RGBAF ? 32 : format->layout == PXW_LAYOUT_RGBA16 ? 16 : 8;
}

static int count_unused_bits(const PxwFormat *format)
{
  return is_yuv(format) && format->high_bits && format->depth > 8 ? 16 - format->depth : 0;
}

double pxw_format_get_step(const PxwFormat *format)
{
  return format->layout == PXW_LAYOUT_RGBAF ? 0 : 1.0 / ((1 << count_bits(format)) - 1);
}

static void *locate(const PxwFrame *frame, int channel, int x, int y)
{
  const PxwFormat *format = &frame->format;
  int plane = is_yuv(format) ? channel : 0;
  gsize index = is_yuv(format) ? (gsize)x : (gsize)x * 4 + channel;
  if (plane == 1 || plane == 2) {
    index >>= format->half_width;
    y >>= format->half_height;
    if (format->layout == PXW_LAYOUT_YUV_PAIRED) {
      index = index * 2 + plane - 1;
      plane = 1;
    }
  }
  return (guint8 *)frame->planes[plane] + y * frame->strides[plane] +
         index * ((count_bits(format) + 7) / 8);
}

static double read_sample(const PxwFrame *frame, int channel, int x, int y)
{
  const PxwFormat *format = &frame->format;
  const void *place = locate(frame, channel, x, y);
  if (format->layout == PXW_LAYOUT_RGBAF)
    return *(const float *)place;
  int code = count_bits(format) > 8 ? *(const guint16 *)place : *(const guint8 *)place;
  return (code >> count_unused_bits(format)) * pxw_format_get_step(format);
}

static void write_sample(const PxwFrame *frame, int channel, int x, int y, double value)
{
  const PxwFormat *format = &frame->format;
  void *place = locate(frame, channel, x, y);
  if (format->layout == PXW_LAYOUT_RGBAF)
    *(float *)place = (float)value;
  else if (count_bits(format) > 8)
    *(guint16 *)place = lround(value / pxw_format_get_step(format)) << count_unused_bits(format);
  else
    *(guint8 *)place = lround(value * G_MAXUINT8);
}

PxwSamples pxw_frame_read(const PxwFrame *frame, int x, int y)
{
  PxwSamples samples = {.alpha = has_alpha(&frame->format) ? read_sample(frame, ALPHA, x, y) : 1};
  for (int channel = 0; channel < ALPHA; channel++)
    samples.color[channel] = read_sample(frame, channel, x, y);
  return samples;
}

static double make_sample(GRand *random, guint32 seed, int channel, int x, int y)
{
  guint patch = x / PATCH_WIDTH + 3 * (y / PATCH_HEIGHT) + seed;
  double noise = g_rand_int(random) / (double)G_MAXUINT32;
  double phase = (x * (channel + 2) + y * (7 - channel) + seed % 1000) / 200.0;
  double ramp = fabs(2 * (phase - floor(phase)) - 1);
  if (channel != ALPHA)
    return patch % 2 ? ramp : noise;
  const double alphas[] = {1, noise, ramp, 1, 0, noise / 100, 1};
  return alphas[patch % G_N_ELEMENTS(alphas)];
}

static void fill(const PxwFrame *frame, guint32 seed)
{
  const PxwFormat *format = &frame->format;
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  /* The fourth sample of an opaque pixel is filled too, as kernels must ignore it. */
  int n_channels = is_yuv(format) && !has_alpha(format) ? 3 : 4;
  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      for (int channel = 0; channel < n_channels; channel++) {
        double value = make_sample(random, seed, channel, x, y);
        if (format->gray && (channel == 1 || channel == 2))
          value =
              is_yuv(format) ? 0.5 + pxw_format_get_step(format) / 2 : read_sample(frame, 0, x, y);
        write_sample(frame, channel, x, y, value);
      }
}

PxwPicture *pxw_pattern_new(const PxwFormat *format, int width, int height, int padding,
                            guint32 seed, GError **error)
{
  PxwFrame frame = {*format, width, height};
  int n_planes = pxw_format_count_planes(format);
  gsize offsets[PXW_MAX_PLANES + 1] = {0};
  for (int plane = 0; plane < n_planes; plane++) {
    frame.strides[plane] = pxw_format_row_bytes(format, plane, width + padding);
    offsets[plane + 1] =
        offsets[plane] + frame.strides[plane] * pxw_format_count_rows(format, plane, height);
  }
  guint8 *memory = g_try_malloc(offsets[n_planes]);
  if (!memory) {
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_DEVICE,
                        _("There is not enough memory for the pictures. Use a smaller --size."));
    return NULL;
  }
  memset(memory, PADDING_BYTE, offsets[n_planes]);
  for (int plane = 0; plane < n_planes; plane++)
    frame.planes[plane] = memory + offsets[plane];
  fill(&frame, seed);
  return pxw_picture_wrap(&frame, g_free, memory);
}
