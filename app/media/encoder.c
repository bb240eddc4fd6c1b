#include "media/encoder.h"

#include <math.h>

#define VP9_MAX_THREADS 16

static void configure_h264(GstElement *encoder, int quality)
{
  gst_util_set_object_arg(G_OBJECT(encoder), "pass", "qual");
  gst_util_set_object_arg(G_OBJECT(encoder), "speed-preset", "veryfast");
  /* Without a buffer size of 0, the default bit rate of 2 Mbit/s caps constant quality. */
  g_object_set(encoder, "quantizer", (guint)lround(50 - 0.4 * quality), "vbv-buf-capacity", 0U,
               NULL);
  /* With reordered frames and a variable rate, mp4mux ends the track before its last frame. */
  g_object_set(encoder, "bframes", 0U, NULL);
}

static void configure_vp9(GstElement *encoder, int quality)
{
  int level = (int)lround(63 - 0.55 * quality);

  gst_util_set_object_arg(G_OBJECT(encoder), "end-usage", "q");
  g_object_set(encoder, "cq-level", level, "min-quantizer", 0, "max-quantizer", 63, "deadline",
               (gint64)G_USEC_PER_SEC, "cpu-used", 5, "row-mt", TRUE, "threads",
               (int)MIN(g_get_num_processors(), VP9_MAX_THREADS), NULL);
  /* The default time base is one frame, too coarse for a variable rate. */
  gst_util_set_object_arg(G_OBJECT(encoder), "timebase", "1/90000");
}

static const PxwVideoCodec h264 = {
    .element = "x264enc",
    .even_size = TRUE,
    .default_quality = 80,
    .configure = configure_h264,
};

static const PxwVideoCodec vp9 = {
    .element = "vp9enc",
    .default_quality = 70,
    .configure = configure_vp9,
};

const PxwVideoFileFormat *pxw_video_file_format_find(const char *extension)
{
  static const PxwVideoFileFormat formats[] = {
      {"mp4", "mp4mux", &h264, "avenc_aac"}, {"m4v", "mp4mux", &h264, "avenc_aac"},
      {"mov", "qtmux", &h264, "avenc_aac"},  {"mkv", "matroskamux", &h264, "opusenc"},
      {"webm", "webmmux", &vp9, "opusenc"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (g_str_equal(formats[i].extension, extension))
      return &formats[i];
  return NULL;
}
