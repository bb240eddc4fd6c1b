#include "media/still.h"

#include <glib/gi18n-lib.h>

#include "media/vips-support.h"

/* Twice as fast as zlib's default, for files a few percent larger. */
#define PNG_COMPRESSION 3

typedef struct {
  const char *path;
  const PxwStillSettings *settings;
} Destination;

static VipsBandFormat get_samples(const PxwFormat *format)
{
  if (format->layout == PXW_LAYOUT_RGBAF)
    return VIPS_FORMAT_FLOAT;
  return format->layout == PXW_LAYOUT_RGBA16 ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR;
}

static VipsInterpretation get_interpretation(const PxwFormat *format, gboolean gray)
{
  if (format->layout == PXW_LAYOUT_RGBA16)
    return gray ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16;
  if (gray)
    return VIPS_INTERPRETATION_B_W;
  return format->layout == PXW_LAYOUT_RGBAF ? VIPS_INTERPRETATION_scRGB : VIPS_INTERPRETATION_sRGB;
}

/* An image that borrows the frame's pixels and has only the channels to write. */
static VipsImage *wrap_frame(const PxwFrame *frame, const PxwStillSettings *settings)
{
  const PxwFormat *format = &frame->format;
  int padded_width = (int)(frame->strides[0] / pxw_format_row_bytes(format, 0, 1));
  g_autoptr(PxwVipsImage) image =
      vips_image_new_from_memory(frame->planes[0], frame->strides[0] * frame->height, padded_width,
                                 frame->height, 4, get_samples(format));
  VipsImage *next = NULL;
  /* Of a gray picture, blue is the color channel that lies beside alpha. */
  int first = settings->gray ? 2 : 0;
  int count = (format->opaque ? 3 : 4) - first;

  if (!image ||
      !pxw_vips_step(&image, &next,
                     vips_crop(image, &next, 0, 0, frame->width, frame->height, NULL)) ||
      !pxw_vips_step(&image, &next, vips_extract_band(image, &next, first, "n", count, NULL)) ||
      !pxw_vips_step(&image, &next,
                     vips_copy(image, &next, "interpretation",
                               get_interpretation(format, settings->gray), "xres",
                               settings->resolution_x, "yres", settings->resolution_y, NULL)))
    return NULL;
  if (settings->profile)
    pxw_vips_set_profile(image, settings->profile);
  return g_steal_pointer(&image);
}

static gboolean encode(VipsImage *image, gpointer data)
{
  const Destination *destination = data;
  const char *path = destination->path;
  int quality = MAX(destination->settings->quality, 1);

  switch (destination->settings->type) {
  case PXW_STILL_PNG:
    return vips_pngsave(image, path, "compression", PNG_COMPRESSION, "filter",
                        VIPS_FOREIGN_PNG_FILTER_SUB, NULL) == 0;
  case PXW_STILL_JPEG:
    return vips_jpegsave(image, path, "Q", quality, "optimize_coding", TRUE, NULL) == 0;
  case PXW_STILL_TIFF:
    return vips_tiffsave(image, path, "bigtiff", VIPS_IMAGE_SIZEOF_IMAGE(image) > G_MAXINT32,
                         NULL) == 0;
  case PXW_STILL_WEBP:
    return vips_webpsave(image, path, "Q", quality, "lossless", quality == 100, NULL) == 0;
  }
  g_return_val_if_reached(FALSE);
}

gboolean pxw_still_save(const PxwFrame *frame, const char *path, const PxwStillSettings *settings,
                        GCancellable *cancellable, GError **error)
{
  if (!pxw_vips_start(error))
    return FALSE;

  Destination destination = {.path = path, .settings = settings};
  g_autoptr(PxwVipsImage) image = wrap_frame(frame, settings);
  if (image && pxw_vips_compute(image, encode, &destination, cancellable))
    return TRUE;

  g_autofree char *cause = pxw_vips_take_error();
  return pxw_check_canceled(cancellable, error) &&
         pxw_fail_file(error, _("Saving failed (%s). Check that the disk has room."), cause);
}
