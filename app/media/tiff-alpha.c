#include "media/tiff-alpha.h"

#include <tiffio.h>

static gboolean is_premultiplied_tiff(VipsImage *image, const char *path)
{
  const char *loader = NULL;
  if (vips_image_get_string(image, VIPS_META_LOADER, &loader) != 0 ||
      !g_str_has_prefix(loader, "tiff"))
    return FALSE;
  TIFF *file = TIFFOpen(path, "r");
  if (!file)
    return FALSE;

  uint16_t count = 0;
  uint16_t *kinds = NULL;
  gboolean premultiplied = TIFFGetField(file, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0 &&
                           kinds[0] == EXTRASAMPLE_ASSOCALPHA;
  TIFFClose(file);
  return premultiplied;
}

/* What libvips makes of solid white in such an image, which differs between its versions. */
static gboolean measure_gain(VipsImage *image, double *gain)
{
  VipsImage *next = NULL;
  g_autoptr(PxwVipsImage) white = vips_image_new_from_image(image, (double[]){1, 1}, 2);
  return white && pxw_vips_step(&white, &next, vips_crop(white, &next, 0, 0, 1, 1, NULL)) &&
         pxw_vips_step(&white, &next, vips_unpremultiply(white, &next, NULL)) &&
         vips_max(white, gain, NULL) == 0;
}

gboolean pxw_tiff_mend_alpha(VipsImage **image, const char *path)
{
  int bands = (*image)->Bands;
  if (!vips_band_format_isfloat((*image)->BandFmt) || (bands != 2 && bands != 4) ||
      !is_premultiplied_tiff(*image, path))
    return TRUE;

  double gain = 1;
  if (!measure_gain(*image, &gain))
    return FALSE;
  double scales[4] = {1 / gain, 1 / gain, 1 / gain}, offsets[4] = {0};
  scales[bands - 1] = 1;
  VipsImage *next = NULL;
  return pxw_vips_step(image, &next, vips_linear(*image, &next, scales, offsets, bands, NULL));
}
