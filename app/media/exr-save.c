/* OpenEXR files: ZIP-compressed scan lines with premultiplied alpha. */
#include "media/still-save.h"

#include <ImfCRgbaFile.h>
#include <string.h>

#include "media/exr-file.h"

#define ALPHA 3

static const char *get_channel_name(const PxwStillFile *file, int channel)
{
  static const char *const names[] = {"R", "G", "B", "A"};
  return file->gray && channel != ALPHA ? "Y" : names[channel];
}

static gboolean write_primaries(PxwExrFile *output, const PxwPrimaries *p)
{
  exr_attr_chromaticities_t points = {p->red.x,  p->red.y,  p->green.x, p->green.y,
                                      p->blue.x, p->blue.y, p->white.x, p->white.y};
  return pxw_primaries_equal(p, &(PxwPrimaries){0}) ||
         pxw_exr_check(output,
                       exr_attr_set_chromaticities(output->context, 0, "chromaticities", &points));
}

static gboolean write_header(PxwExrFile *output, const PxwStillFile *file, const PxwFrame *frame)
{
  exr_context_t context = output->context;
  float aspect = (float)file->pixel_aspect.numerator / (float)file->pixel_aspect.denominator;
  int part;
  if (!pxw_exr_check(output, exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part)) ||
      !pxw_exr_check(output, exr_initialize_required_attr_simple(
                                 context, 0, frame->width, frame->height, EXR_COMPRESSION_ZIP)) ||
      !pxw_exr_check(output, exr_set_pixel_aspect_ratio(context, 0, aspect)))
    return FALSE;

  PxwChannelRange channels = pxw_still_file_get_channels(file, &frame->format);
  for (int i = channels.first; i < channels.first + channels.count; i++)
    if (!pxw_exr_check(output, exr_add_channel(context, 0, get_channel_name(file, i),
                                               file->half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                                               EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1)))
      return FALSE;
  return write_primaries(output, &frame->format.primaries) &&
         pxw_exr_check(output, exr_write_header(context));
}

static void put_sample(float value, gboolean half, guint8 *to)
{
  if (!half) {
    memcpy(to, &value, sizeof value);
    return;
  }
  ImfHalf bits;
  ImfFloatToHalf(CLAMP(value, -PXW_HALF_MAX, PXW_HALF_MAX), &bits);
  memcpy(to, &bits, sizeof bits);
}

/* Fills `plane` with one channel of `rows`, as the file stores it, and points the encoder to it. */
static void fill_channel(exr_coding_channel_info_t *channel, const PxwFrame *rows, guint8 *plane)
{
  static const char order[] = "RGBA";
  const char *name = strchr(order, channel->channel_name[0]);
  gsize index = name ? name - order : 0;
  gboolean half = channel->data_type == EXR_PIXEL_HALF;
  gboolean multiply = index != ALPHA && !rows->format.opaque && !rows->format.raw;

  channel->user_data_type = channel->data_type;
  channel->user_bytes_per_element = half ? sizeof(ImfHalf) : sizeof(float);
  channel->user_pixel_stride = channel->user_bytes_per_element;
  channel->user_line_stride = channel->user_pixel_stride * rows->width;
  channel->encode_from_ptr = plane;
  for (int y = 0; y < rows->height; y++) {
    const float *pixel = (const float *)((const guint8 *)rows->planes[0] + rows->strides[0] * y);
    for (int x = 0; x < rows->width; x++, pixel += 4, plane += channel->user_pixel_stride)
      put_sample(multiply ? pixel[index] * pixel[ALPHA] : pixel[index], half, plane);
  }
}

/* Returns how many rows from `top` on it wrote, or 0. */
static int write_chunk(PxwExrFile *output, const PxwFrame *frame, int top)
{
  exr_context_t context = output->context;
  exr_chunk_info_t chunk;
  exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
  if (!pxw_exr_check(output, exr_write_scanline_chunk_info(context, 0, top, &chunk)) ||
      !pxw_exr_check(output, exr_encoding_initialize(context, 0, &chunk, &encoder)))
    return 0;

  PxwFrame rows = pxw_frame_get_rows(frame, top, top + chunk.height);
  gsize plane_size = sizeof(float) * rows.width * rows.height;
  g_autofree guint8 *planes = g_malloc(plane_size * encoder.channel_count);
  for (int i = 0; i < encoder.channel_count; i++)
    fill_channel(&encoder.channels[i], &rows, planes + plane_size * i);

  gboolean done =
      pxw_exr_check(output, exr_encoding_choose_default_routines(context, 0, &encoder)) &&
      pxw_exr_check(output, exr_encoding_run(context, 0, &encoder));
  exr_encoding_destroy(context, &encoder);
  return done ? chunk.height : 0;
}

static gboolean add(PxwStillFile *file, const PxwSample *sample, GCancellable *cancellable,
                    GError **error)
{
  const PxwFrame *frame = pxw_picture_get_frame(sample->picture);
  g_auto(PxwExrFile) output = {0};
  if (!pxw_exr_create(&output, file->path) || !write_header(&output, file, frame))
    return pxw_fail_saving(error, output.cause);

  for (int top = 0; top < frame->height;) {
    if (!pxw_check_canceled(cancellable, error))
      return FALSE;
    int count = write_chunk(&output, frame, top);
    if (count == 0)
      return pxw_fail_saving(error, output.cause);
    top += count;
  }
  return pxw_exr_check(&output, exr_finish(&output.context)) ||
         pxw_fail_saving(error, output.cause);
}

const PxwStillEncoder pxw_exr_encoder = {.add = add};
