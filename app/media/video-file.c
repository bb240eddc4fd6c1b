#include "media/video-file.h"

#include <glib/gi18n-lib.h>

#include "media/video-format.h"

#define CODEC(name) (1U << PXW_CODEC_##name)
#define MPEG_CODECS (CODEC(H264) | CODEC(H265))
#define WEB_CODECS (CODEC(VP9) | CODEC(AV1))

static const PxwVideoFileFormat formats[] = {
    {"mp4", "mp4mux", "avenc_aac", MPEG_CODECS | WEB_CODECS},
    {"m4v", "mp4mux", "avenc_aac", MPEG_CODECS | WEB_CODECS},
    {"mov", "qtmux", "avenc_aac", MPEG_CODECS | CODEC(PRORES)},
    {"mkv", "matroskamux", "opusenc", MPEG_CODECS | WEB_CODECS | CODEC(PRORES) | CODEC(FFV1)},
    {"webm", "webmmux", "opusenc", WEB_CODECS},
};

const PxwVideoFileFormat *pxw_video_file_format_find(const char *extension)
{
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (g_str_equal(formats[i].extension, extension))
      return &formats[i];
  return NULL;
}

static gboolean holds(const PxwVideoFileFormat *file, const PxwCodec *codec)
{
  return (file->codecs >> codec->id & 1) != 0;
}

gboolean pxw_video_file_refuse_codec(const PxwCodec *codec, GError **error)
{
  g_autoptr(GString) others = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (holds(&formats[i], codec))
      g_string_append_printf(others, "%s.%s", others->len > 0 ? ", " : "", formats[i].extension);
  return pxw_fail_usage(error, _("This format cannot hold the codec '%s'. These can: %s."),
                        codec->name, others->str);
}

/* FALSE also if the encoder is not installed. */
static gboolean takes_format(const PxwCodec *codec, const PxwFormat *format)
{
  GstVideoFormat name = pxw_video_find_format(format);
  g_autoptr(GstElementFactory) factory = gst_element_factory_find(codec->element);
  if (!factory || name == GST_VIDEO_FORMAT_UNKNOWN)
    return FALSE;
  g_autoptr(GstCaps) caps = gst_video_make_raw_caps(&name, 1);
  return gst_element_factory_can_sink_any_caps(factory, caps);
}

static gboolean can_take_over(const PxwCodec *codec, const PxwVideoFileFormat *file,
                              const PxwImageInfo *image)
{
  g_autoptr(GstElementFactory) factory = gst_element_factory_find(codec->element);
  return factory && holds(file, codec) && MIN(image->width, image->height) >= codec->least_side;
}

static const PxwCodec *choose_default(const PxwVideoFileFormat *file, const PxwSinkOptions *options)
{
  const PxwCodec *prores = pxw_codec_get(PXW_CODEC_PRORES), *h265 = pxw_codec_get(PXW_CODEC_H265);
  gboolean has_alpha = !options->main->format.opaque && !options->image.opaque;
  gboolean stays_hdr = pxw_format_is_hdr(&options->main->format) && options->depth != 8;

  if (has_alpha && g_str_equal(file->extension, "mov") &&
      can_take_over(prores, file, &options->image))
    return prores;
  /* Televisions and phones decode 10 bits in H.265, but not in H.264. */
  if (stays_hdr && can_take_over(h265, file, &options->image))
    return h265;
  return pxw_codec_get((PxwCodecId)g_bit_nth_lsf(file->codecs, -1));
}

const PxwCodec *pxw_video_file_choose_codec(const PxwVideoFileFormat *file, const PxwSink *sink,
                                            GError **error)
{
  if (!sink->options.codec)
    return choose_default(file, &sink->options);
  const PxwCodec *codec = pxw_codec_find(sink->options.codec, error);
  return codec && (holds(file, codec) || pxw_video_file_refuse_codec(codec, error)) ? codec : NULL;
}

/* All of a planar format but its depth and colors. */
static PxwFormat choose_sampling(const PxwCodec *codec, const PxwSinkOptions *options)
{
  const PxwFormat *main = &options->main->format;
  gboolean from_video = pxw_format_is_yuv(main);
  PxwFormat format = {.layout = PXW_LAYOUT_YUV_PLANAR, .opaque = options->image.opaque};

  switch (codec->sampling) {
  case PXW_SAMPLING_DELIVERY:
    format.opaque = format.half_width = format.half_height = true;
    break;
  case PXW_SAMPLING_STUDIO:
    format.half_width = format.opaque && (!from_video || main->half_width);
    break;
  case PXW_SAMPLING_LOSSLESS:
    format.half_width = from_video && main->half_width;
    format.half_height = from_video && main->half_height;
    format.full_range = from_video && main->full_range;
    break;
  }
  /* Where the chroma of an untagged file is taken to lie. */
  format.cosited_x = format.half_width && !format.full_range;
  return format;
}

static void choose_depth(const PxwCodec *codec, PxwSink *sink)
{
  int depths[4] = {8}, count = 0;
  PxwFormat format = sink->format;
  for (format.depth = 8; format.depth <= 12; format.depth += 2)
    if (takes_format(codec, &format))
      depths[count++] = format.depth;

  const PxwSourceInfo *main = sink->options.main;
  /* A 16-bit photo is no reason for video that many players refuse. */
  gboolean inherits = pxw_format_is_yuv(&main->format) || codec->sampling != PXW_SAMPLING_DELIVERY;
  sink->format.depth = pxw_sink_choose_depth(sink, depths, inherits ? main->depth : 8);
}

void pxw_video_file_choose_format(const PxwCodec *codec, PxwSink *sink)
{
  const PxwSinkOptions *options = &sink->options;
  int depth = options->depth > 0 ? options->depth : options->main->depth;

  if (codec->sampling == PXW_SAMPLING_LOSSLESS && depth == 8 &&
      !pxw_format_is_yuv(&options->main->format)) {
    sink->format = (PxwFormat){.layout = PXW_LAYOUT_BGRA8, .opaque = options->image.opaque};
    return;
  }
  sink->format = choose_sampling(codec, options);
  choose_depth(codec, sink);
  pxw_sink_choose_colors(sink);
}
