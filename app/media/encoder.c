#include "media/encoder.h"

#include <math.h>

#include "media/hardware.h"

#define MAX_THREADS 16
#define MAX_CORES_FOR_FRAME_THREADS 2
#define H264_LOOKAHEAD 5
#define TRIAL_PATIENCE (10 * GST_SECOND)

static guint to_h264_quantizer(int quality)
{
  return (guint)lround(50 - 0.4 * quality);
}

static void configure_h264(GstElement *encoder, int quality)
{
  gst_util_set_object_arg(G_OBJECT(encoder), "pass", "qual");
  gst_util_set_object_arg(G_OBJECT(encoder), "speed-preset", "veryfast");
  /* Without a buffer size of 0, the default bit rate of 2 Mbit/s caps constant quality. */
  g_object_set(encoder, "quantizer", to_h264_quantizer(quality), "vbv-buf-capacity", 0U, NULL);
  /* With reordered frames and a variable rate, mp4mux ends the track before its last frame. */
  g_object_set(encoder, "bframes", 0U, NULL);
  /* At 1080p a frame of lookahead costs 10 MB, and a thread with a frame of its own 25 MB. Threads
   * that share one frame cost little. */
  g_object_set(encoder, "rc-lookahead", H264_LOOKAHEAD, NULL);
  guint cores = g_get_num_processors();
  if (cores > MAX_CORES_FOR_FRAME_THREADS)
    g_object_set(encoder, "sliced-threads", TRUE, "threads", MIN(cores, MAX_THREADS), NULL);
}

static void configure_vp9(GstElement *encoder, int quality)
{
  int level = (int)lround(63 - 0.55 * quality);

  gst_util_set_object_arg(G_OBJECT(encoder), "end-usage", "q");
  g_object_set(encoder, "cq-level", level, "min-quantizer", 0, "max-quantizer", 63, "deadline",
               (gint64)G_USEC_PER_SEC, "cpu-used", 5, "row-mt", TRUE, "threads",
               (int)MIN(g_get_num_processors(), MAX_THREADS), NULL);
  /* The default time base is one frame, too coarse for a variable rate. */
  gst_util_set_object_arg(G_OBJECT(encoder), "timebase", "1/90000");
}

static const PxwHardwareEncoder h264_hardware[] = {
    {"nvh264enc", "rc-mode=constqp bframes=0", "qp-const"},
    {"vah264enc", "rate-control=cqp b-frames=0", "qpi qpp"},
    {"vah264lpenc", "rate-control=cqp b-frames=0", "qpi qpp"},
    {"qsvh264enc", "rate-control=cqp b-frames=0", "qp-i qp-p"},
    {"amfh264enc", "rate-control=cqp", "qp-i qp-p"},
    {"vaapih264enc", "rate-control=cqp max-bframes=0", "init-qp"},
    {0},
};

static const PxwVideoCodec h264 = {
    .element = "x264enc",
    .even_size = TRUE,
    .default_quality = 80,
    .configure = configure_h264,
    .hardware = h264_hardware,
    .parser = "h264parse",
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

/* Plain names among `properties` get `value`. */
static void set_properties(GstElement *encoder, const char *properties, const char *value)
{
  g_auto(GStrv) words = g_strsplit(properties, " ", -1);
  for (char **word = words; *word; word++) {
    g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
    gst_util_set_object_arg(G_OBJECT(encoder), parts[0], parts[1] ? parts[1] : value);
  }
}

GstElement *pxw_hardware_encoder_append(const PxwHardwareEncoder *hardware,
                                        const PxwVideoCodec *codec, PxwPipeline *pipeline,
                                        GstElement *previous, int quality, GError **error)
{
  GstElement *encoder = pxw_pipeline_append(pipeline, previous, hardware->element, error);
  if (encoder) {
    g_autofree char *quantizer = g_strdup_printf("%u", to_h264_quantizer(quality));
    set_properties(encoder, hardware->settings, NULL);
    set_properties(encoder, hardware->quantizers, quantizer);
  }
  return pxw_pipeline_append(pipeline, encoder, codec->parser, error);
}

/* An element can be installed, and list a size, and still fail at its first frame: the device may
 * be gone, or have all the sessions that it allows. */
static gboolean try_hardware(const PxwHardwareEncoder *hardware, const PxwVideoCodec *codec,
                             GstCaps *caps, int quality, GError **error)
{
  g_autoptr(PxwPipeline) pipeline = pxw_pipeline_new(error);
  GstElement *pattern = pipeline ? pxw_pipeline_add(pipeline, "videotestsrc", error) : NULL;
  GstElement *filter = pxw_pipeline_append_caps(pipeline, pattern, caps, error);
  GstElement *last = pxw_hardware_encoder_append(hardware, codec, pipeline, filter, quality, error);
  GstElement *sink = pxw_pipeline_append(pipeline, last, "appsink", error);
  if (!sink)
    return FALSE;

  g_object_set(pattern, "num-buffers", 1, NULL);
  g_object_set(sink, "sync", FALSE, NULL);
  if (!pxw_pipeline_play(pipeline, NULL, error))
    return FALSE;
  g_autoptr(GstSample) sample =
      pxw_pipeline_pull(pipeline, GST_APP_SINK(sink), TRIAL_PATIENCE, NULL, error);
  return sample != NULL;
}

const PxwHardwareEncoder *pxw_video_codec_find_hardware(const PxwVideoCodec *codec, GstCaps *caps,
                                                        int quality)
{
  if (!codec->hardware || !pxw_hardware_is_wanted())
    return NULL;
  for (const PxwHardwareEncoder *hardware = codec->hardware; hardware->element; hardware++) {
    g_autoptr(GstElementFactory) factory = gst_element_factory_find(hardware->element);
    g_autoptr(GError) failure = NULL;
    if (factory && try_hardware(hardware, codec, caps, quality, &failure))
      return hardware;
    if (failure)
      g_debug("%s: %s", hardware->element, failure->message);
  }
  return NULL;
}
