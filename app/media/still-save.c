#include "media/still-save.h"

#include <glib/gi18n-lib.h>

#include "media/vips-support.h"

typedef struct {
  const PxwStillFile *file;
  const PxwFrame *frame;
  const char *format;
  GCancellable *cancellable;
  void *bytes;
  size_t size;
} Encoding;

PxwChannelRange pxw_still_file_get_channels(const PxwStillFile *file, const PxwFormat *format)
{
  /* Of a gray picture, blue is the color channel that lies beside alpha. */
  int first = file->gray ? 2 : 0;
  return (PxwChannelRange){first, (format->opaque ? 3 : 4) - first};
}

double pxw_still_file_get_resolution_y(const PxwStillFile *file)
{
  return file->resolution * file->pixel_aspect.numerator / file->pixel_aspect.denominator;
}

gboolean pxw_fail_saving(GError **error, const char *cause)
{
  g_autofree char *text = g_utf8_make_valid(cause, -1);
  return pxw_fail_file(error, _("Saving failed (%s). Check that the disk has room."), text);
}

/* An image that borrows the frame's pixels and has only the channels to write. */
static VipsImage *wrap_frame(const PxwStillFile *file, const PxwFrame *frame)
{
  const PxwFormat *format = &frame->format;
  VipsBandFormat samples =
      format->layout == PXW_LAYOUT_RGBA16 ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR;
  int padded_width = (int)(frame->strides[0] / pxw_format_row_bytes(format, 0, 1));
  g_autoptr(PxwVipsImage) image = vips_image_new_from_memory(
      frame->planes[0], frame->strides[0] * frame->height, padded_width, frame->height, 4, samples);
  VipsImage *next = NULL;
  PxwChannelRange channels = pxw_still_file_get_channels(file, format);

  if (!image ||
      !pxw_vips_step(&image, &next,
                     vips_crop(image, &next, 0, 0, frame->width, frame->height, NULL)) ||
      !pxw_vips_step(&image, &next,
                     vips_extract_band(image, &next, channels.first, "n", channels.count, NULL)) ||
      !pxw_vips_step(&image, &next,
                     vips_copy(image, &next, "interpretation",
                               pxw_vips_interpret(samples, file->gray), "xres", file->resolution,
                               "yres", pxw_still_file_get_resolution_y(file), NULL)))
    return NULL;
  if (file->profile)
    pxw_vips_set_profile(image, file->profile);
  return g_steal_pointer(&image);
}

static gboolean write_to_buffer(VipsImage *image, gpointer data)
{
  Encoding *encoding = data;
  return vips_image_write_to_buffer(image, encoding->format, &encoding->bytes, &encoding->size,
                                    NULL) == 0;
}

static gboolean encode(gpointer data)
{
  Encoding *encoding = data;
  g_autoptr(PxwVipsImage) image = wrap_frame(encoding->file, encoding->frame);
  return image && pxw_vips_compute(image, write_to_buffer, encoding, encoding->cancellable);
}

GBytes *pxw_still_encode(const PxwStillFile *file, const PxwFrame *frame, const char *format,
                         GCancellable *cancellable, GError **error)
{
  if (!pxw_vips_start(error))
    return NULL;

  Encoding encoding = {.file = file, .frame = frame, .format = format, .cancellable = cancellable};
  g_autofree char *cause = NULL;
  if (pxw_vips_run(encode, &encoding, cancellable, &cause))
    return g_bytes_new_take(encoding.bytes, encoding.size);
  if (pxw_check_canceled(cancellable, error))
    pxw_fail_file(error, _("Encoding failed (%s)."), cause);
  return NULL;
}
