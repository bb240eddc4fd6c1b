#include "media/codec.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "graph/suggest.h"
#include "media/av1.h"
#include "media/prores.h"
#include "media/report.h"
#include "media/video-format.h"

#define MAX_THREADS 16
#define MAX_CORES_FOR_FRAME_THREADS 2
#define LOOKAHEAD 5

static guint count_threads(void)
{
  return MIN(g_get_num_processors(), MAX_THREADS);
}

static void set_by_name(GstElement *encoder, const char *property, const char *value)
{
  gst_util_set_object_arg(G_OBJECT(encoder), property, value);
}

guint pxw_quality_to_h264_quantizer(int quality)
{
  return (guint)lround(50 - 0.4 * quality);
}

static int to_vp9_level(int quality)
{
  return (int)lround(63 - 0.55 * quality);
}

static void configure_h264(GstElement *encoder, const GstVideoInfo *video, int quality)
{
  set_by_name(encoder, "pass", "qual");
  set_by_name(encoder, "speed-preset", "veryfast");
  /* Without a buffer size of 0, the default bit rate of 2 Mbit/s caps constant quality. */
  g_object_set(encoder, "quantizer", pxw_quality_to_h264_quantizer(quality), "vbv-buf-capacity", 0U,
               NULL);
  /* At 1080p a frame of lookahead costs 10 MB, and a thread with a frame of its own 25 MB. Threads
   * that share one frame cost little. */
  g_object_set(encoder, "rc-lookahead", LOOKAHEAD, NULL);
  if (count_threads() > MAX_CORES_FOR_FRAME_THREADS)
    g_object_set(encoder, "sliced-threads", TRUE, "threads", count_threads(), NULL);
  if (GST_VIDEO_INFO_IS_INTERLACED(video))
    g_object_set(encoder, "interlaced", TRUE, NULL);
}

static void configure_h265(GstElement *encoder, const GstVideoInfo *video, int quality)
{
  g_autofree char *options = g_strdup_printf("crf=%u:bframes=0:rc-lookahead=%d",
                                             pxw_quality_to_h264_quantizer(quality), LOOKAHEAD);
  set_by_name(encoder, "speed-preset", "veryfast");
  set_by_name(encoder, "log-level", "none");
  g_object_set(encoder, "option-string", options, NULL);
}

/* VP9 tags only the matrix, and the element does so only for the usual primaries and curve. */
static void tag_vp9_matrix(GstElement *encoder, GstVideoColorMatrix matrix)
{
  const char *usual = matrix == GST_VIDEO_COLOR_MATRIX_BT2020  ? GST_VIDEO_COLORIMETRY_BT2020
                      : matrix == GST_VIDEO_COLOR_MATRIX_BT601 ? GST_VIDEO_COLORIMETRY_BT601
                                                               : GST_VIDEO_COLORIMETRY_BT709;
  pxw_video_amend_caps(encoder, "sink",
                       gst_structure_new("fields", "colorimetry", G_TYPE_STRING, usual, NULL));
}

static void configure_vp9(GstElement *encoder, const GstVideoInfo *video, int quality)
{
  set_by_name(encoder, "end-usage", "q");
  g_object_set(encoder, "cq-level", to_vp9_level(quality), "min-quantizer", 0, "max-quantizer", 63,
               "deadline", (gint64)G_USEC_PER_SEC, "cpu-used", 5, "row-mt", TRUE, "threads",
               (int)count_threads(), NULL);
  /* The default time base is one frame, too coarse for a variable rate. */
  set_by_name(encoder, "timebase", "1/90000");
  tag_vp9_matrix(encoder, video->colorimetry.matrix);
}

static void describe_colors(GstStructure *caps, const GstVideoInfo *video, int quality)
{
  g_autofree char *colorimetry = gst_video_colorimetry_to_string(&video->colorimetry);
  gst_structure_set(caps, "colorimetry", G_TYPE_STRING, colorimetry, NULL);
}

static void describe_vp9(GstStructure *caps, const GstVideoInfo *video, int quality)
{
  guint depth = GST_VIDEO_INFO_COMP_DEPTH(video, 0);
  gst_structure_set(caps, "chroma-format", G_TYPE_STRING, "4:2:0", "bit-depth-luma", G_TYPE_UINT,
                    depth, "bit-depth-chroma", G_TYPE_UINT, depth, NULL);
  describe_colors(caps, video, quality);
}

static void configure_av1(GstElement *encoder, const GstVideoInfo *video, int quality)
{
  /* The element has no setting for a constant quality but its two bounds. */
  guint level = (guint)to_vp9_level(quality);
  set_by_name(encoder, "end-usage", "q");
  set_by_name(encoder, "usage-profile", "realtime");
  g_object_set(encoder, "max-quantizer", level, "min-quantizer", level, "cpu-used", 7, "row-mt",
               TRUE, "threads", count_threads(), NULL);
  pxw_av1_tag_colors(encoder, &video->colorimetry);
}

static void configure_ffv1(GstElement *encoder, const GstVideoInfo *video, int quality)
{
  /* Every frame stands alone, so that seeking is quick and damage does not spread. */
  g_object_set(encoder, "gop-size", 1, NULL);
}

static const PxwCodec codecs[PXW_N_CODECS] = {
    {
        .id = PXW_CODEC_H264,
        .name = "h264",
        .title = "H.264",
        .element = "x264enc",
        .default_quality = 80,
        .least_side = 2,
        .even_size = TRUE,
        .field_rows = 4,
        .configure = configure_h264,
    },
    {
        .id = PXW_CODEC_H265,
        .name = "h265",
        .title = "H.265",
        .element = "x265enc",
        .parser = "h265parse",
        .default_quality = 75,
        .least_side = 16,
        .even_size = TRUE,
        .configure = configure_h265,
    },
    {
        .id = PXW_CODEC_VP9,
        .name = "vp9",
        .title = "VP9",
        .element = "vp9enc",
        .default_quality = 70,
        .configure = configure_vp9,
        .describe = describe_vp9,
    },
    {
        .id = PXW_CODEC_AV1,
        .name = "av1",
        .title = "AV1",
        .element = "av1enc",
        .parser = "av1parse",
        .default_quality = 70,
        .least_side = 4,
        .configure = configure_av1,
        .describe = describe_colors,
    },
    {
        .id = PXW_CODEC_PRORES,
        .name = "prores",
        .title = "ProRes",
        .element = "avenc_prores_ks",
        .sampling = PXW_SAMPLING_STUDIO,
        .default_quality = 80,
        .field_rows = 1,
        .configure = pxw_prores_configure,
        .describe = pxw_prores_describe,
    },
    {
        .id = PXW_CODEC_FFV1,
        .name = "ffv1",
        .title = "FFV1",
        .element = "avenc_ffv1",
        .sampling = PXW_SAMPLING_LOSSLESS,
        .field_rows = 1,
        .configure = configure_ffv1,
    },
};

const PxwCodec *pxw_codec_get(PxwCodecId id)
{
  return &codecs[id];
}

const PxwCodec *pxw_codec_find(const char *name, GError **error)
{
  static const char *const aliases[PXW_N_CODECS] = {
      [PXW_CODEC_H264] = "avc", [PXW_CODEC_H265] = "hevc"};
  const char *names[PXW_N_CODECS + 1] = {0};

  for (guint i = 0; i < PXW_N_CODECS; i++) {
    names[i] = codecs[i].name;
    if (g_ascii_strcasecmp(name, codecs[i].name) == 0 ||
        g_ascii_strcasecmp(name, codecs[i].title) == 0 ||
        (aliases[i] && g_ascii_strcasecmp(name, aliases[i]) == 0))
      return &codecs[i];
  }
  g_autofree char *list = g_strjoinv(", ", (char **)names);
  g_autofree char *hint = pxw_suggest(name, names);
  pxw_fail_usage(error, _("There is no codec '%s'.%s The codecs are: %s."), name, hint, list);
  return NULL;
}
