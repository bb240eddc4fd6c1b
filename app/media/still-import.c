/* Turns what a decoder gives into RGBA that the kernels read. */
#include "media/still-private.h"

#include <string.h>

#define ICC_COLOR_SPACE_OFFSET 16

static gboolean profile_has_space(GBytes *profile, const char space[4])
{
  gsize size;
  const char *bytes = g_bytes_get_data(profile, &size);
  return size >= ICC_COLOR_SPACE_OFFSET + 4 &&
         memcmp(bytes + ICC_COLOR_SPACE_OFFSET, space, 4) == 0;
}

gboolean pxw_profile_is_gray(GBytes *profile)
{
  return profile_has_space(profile, "GRAY");
}

/* The image's profile, if it fits its channels. */
static GBytes *get_profile(VipsImage *image)
{
  const void *bytes;
  size_t size;
  if (!vips_image_get_typeof(image, VIPS_META_ICC_NAME) ||
      vips_image_get_blob(image, VIPS_META_ICC_NAME, &bytes, &size) != 0)
    return NULL;

  g_autoptr(GBytes) profile = g_bytes_new(bytes, size);
  return profile_has_space(profile, image->Bands < 3 ? "GRAY" : "RGB ") ? g_steal_pointer(&profile)
                                                                        : NULL;
}

static int get_depth(const VipsImage *image)
{
  return image->BandFmt == VIPS_FORMAT_USHORT ? 16 : 8;
}

static gboolean is_foreign_space(VipsImage *image)
{
  VipsInterpretation space = vips_image_guess_interpretation(image);
  return space == VIPS_INTERPRETATION_CMYK || space == VIPS_INTERPRETATION_LAB ||
         space == VIPS_INTERPRETATION_LABQ || space == VIPS_INTERPRETATION_LABS ||
         space == VIPS_INTERPRETATION_XYZ;
}

/* The Lab of files has ICC's white, D50, where vips_colourspace() would assume D65. */
static gboolean convert_to_srgb(VipsImage **image)
{
  VipsImage *next = NULL;
  VipsInterpretation space = (*image)->Type;

  if (space == VIPS_INTERPRETATION_CMYK)
    return pxw_vips_step(image, &next,
                         vips_icc_transform(*image, &next, "srgb", "embedded", TRUE,
                                            "input_profile", "cmyk", "depth", get_depth(*image),
                                            NULL));
  if (space == VIPS_INTERPRETATION_XYZ)
    return pxw_vips_step(image, &next,
                         vips_colourspace(*image, &next, VIPS_INTERPRETATION_sRGB, NULL));
  return pxw_vips_step(image, &next,
                       vips_colourspace(*image, &next, VIPS_INTERPRETATION_LAB, NULL)) &&
         pxw_vips_step(image, &next,
                       vips_icc_export(*image, &next, "output_profile", "srgb", "depth",
                                       space == VIPS_INTERPRETATION_LABQ ? 8 : 16, NULL));
}

/* From `own` to `wanted`; NULL is sRGB. */
static gboolean convert_profile(VipsImage **image, GBytes *own, GBytes *wanted)
{
  VipsImage *next = NULL;
  int depth = get_depth(*image);
  VipsInterpretation rgb = depth == 16 ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;

  if (!own && !pxw_vips_step(image, &next, vips_colourspace(*image, &next, rgb, NULL)))
    return FALSE;
  if (!pxw_vips_step(
          image, &next,
          vips_icc_import(*image, &next, "embedded", own != NULL, "input_profile", "srgb", NULL)) ||
      !pxw_vips_step(image, &next, vips_copy(*image, &next, NULL)))
    return FALSE;
  if (!wanted)
    return pxw_vips_step(
        image, &next,
        vips_icc_export(*image, &next, "output_profile", "srgb", "depth", depth, NULL));

  /* Export takes a profile in memory only from the image itself. */
  pxw_vips_set_profile(*image, wanted);
  return pxw_vips_step(image, &next, vips_icc_export(*image, &next, "depth", depth, NULL));
}

/* Leaves gray or RGB, and in `profile` what describes it. */
static gboolean settle_colors(VipsImage **image, const PxwSourceOptions *options, GBytes **profile)
{
  VipsImage *next = NULL;
  if ((*image)->Coding == VIPS_CODING_RAD &&
      !pxw_vips_step(image, &next, vips_rad2float(*image, &next, NULL)))
    return FALSE;
  if (options->raw && (*image)->Coding == VIPS_CODING_NONE)
    return TRUE;

  if (!is_foreign_space(*image))
    *profile = get_profile(*image);
  else if (!convert_to_srgb(image))
    return FALSE;

  VipsBandFormat samples = (*image)->BandFmt;
  if (!options->convert || (samples != VIPS_FORMAT_UCHAR && samples != VIPS_FORMAT_USHORT))
    return TRUE;
  GBytes *wanted =
      options->profile && !pxw_profile_is_gray(options->profile) ? options->profile : NULL;
  if (*profile && options->profile ? g_bytes_equal(*profile, options->profile)
                                   : !*profile && !wanted)
    return TRUE;

  g_autoptr(GBytes) own = *profile;
  *profile = wanted ? g_bytes_ref(wanted) : NULL;
  return convert_profile(image, own, wanted);
}

/* Leaves 8-bit, 16-bit or float samples, and sets the layout and transfer to match. */
static gboolean settle_samples(VipsImage **image, gboolean raw, PxwFormat *format)
{
  VipsImage *next = NULL;
  VipsBandFormat samples = (*image)->BandFmt;

  if (samples == VIPS_FORMAT_UCHAR || samples == VIPS_FORMAT_USHORT) {
    format->layout = samples == VIPS_FORMAT_UCHAR ? PXW_LAYOUT_RGBA8 : PXW_LAYOUT_RGBA16;
    return TRUE;
  }
  format->layout = PXW_LAYOUT_RGBAF;
  if (vips_band_format_isint(samples))
    return pxw_vips_step(
        image, &next, vips_linear1(*image, &next, 1 / vips_image_get_format_max(samples), 0, NULL));
  format->transfer = raw ? PXW_TRANSFER_SDR : PXW_TRANSFER_LINEAR;
  return pxw_vips_step(image, &next, vips_cast_float(*image, &next, NULL));
}

static gboolean expand_to_rgba(VipsImage **image, PxwFormat *format)
{
  VipsImage *next = NULL;
  int bands = (*image)->Bands;
  format->gray = bands < 3;
  format->opaque = bands == 1 || bands == 3;

  if (format->gray) {
    g_autoptr(PxwVipsImage) gray = NULL;
    if (vips_extract_band(*image, &gray, 0, NULL) != 0)
      return FALSE;
    VipsImage *parts[] = {gray, gray, *image};
    if (!pxw_vips_step(image, &next, vips_bandjoin(parts, &next, 3, NULL)))
      return FALSE;
  }
  if (format->opaque) {
    double solid =
        format->layout == PXW_LAYOUT_RGBAF ? 1 : vips_image_get_format_max((*image)->BandFmt);
    return pxw_vips_step(image, &next, vips_bandjoin_const1(*image, &next, solid, NULL));
  }
  return pxw_vips_step(image, &next, vips_extract_band(*image, &next, 0, "n", 4, NULL));
}

static gboolean write_to_frame(VipsImage *image, gpointer data)
{
  PxwFrame *frame = data;
  frame->width = image->Xsize;
  frame->height = image->Ysize;
  frame->strides[0] = VIPS_IMAGE_SIZEOF_LINE(image);
  frame->planes[0] = pxw_vips_write_to_memory(image);
  return frame->planes[0] != NULL;
}

gboolean pxw_still_import(VipsImage *image, const PxwSourceOptions *options, PxwStill *still,
                          GCancellable *cancellable)
{
  g_autoptr(PxwVipsImage) result = g_object_ref(image);
  int orientation = vips_image_get_orientation(image);
  PxwFrame frame = {
      .format = {.orientation = orientation > 1 ? orientation : 0, .raw = options->raw}};

  still->resolution = vips_image_get_xres(image);
  if (!settle_colors(&result, options, &still->profile) ||
      !settle_samples(&result, options->raw, &frame.format) ||
      !expand_to_rgba(&result, &frame.format) ||
      !pxw_vips_compute(result, write_to_frame, &frame, cancellable))
    return FALSE;
  still->picture = pxw_picture_wrap(&frame, g_free, frame.planes[0]);
  return TRUE;
}
