#include "media/encoder.h"

#include <glib/gi18n-lib.h>

#include "media/hardware.h"
#include "media/report.h"
#include "media/video-format.h"

#define TRIAL_PATIENCE (10 * GST_SECOND)

static const PxwHardwareEncoder h264_hardware[] = {
    {"nvh264enc", "rc-mode=constqp bframes=0", "qp-const"},
    {"vah264enc", "rate-control=cqp b-frames=0", "qpi qpp"},
    {"vah264lpenc", "rate-control=cqp b-frames=0", "qpi qpp"},
    {"qsvh264enc", "rate-control=cqp b-frames=0", "qp-i qp-p"},
    {"amfh264enc", "rate-control=cqp", "qp-i qp-p"},
    {"vaapih264enc", "rate-control=cqp max-bframes=0", "init-qp"},
    {0},
};

/* Plain names among `properties` get `value`. */
static void set_properties(GstElement *encoder, const char *properties, const char *value)
{
  g_auto(GStrv) words = g_strsplit(properties, " ", -1);
  for (char **word = words; *word; word++) {
    g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
    gst_util_set_object_arg(G_OBJECT(encoder), parts[0], parts[1] ? parts[1] : value);
  }
}

GstElement *pxw_hardware_encoder_append(const PxwHardwareEncoder *hardware, PxwPipeline *pipeline,
                                        GstElement *previous, int quality, GError **error)
{
  GstElement *encoder = pxw_pipeline_append(pipeline, previous, hardware->element, error);
  if (encoder) {
    g_autofree char *quantizer = g_strdup_printf("%u", pxw_quality_to_h264_quantizer(quality));
    set_properties(encoder, hardware->settings, NULL);
    set_properties(encoder, hardware->quantizers, quantizer);
  }
  return pxw_pipeline_append(pipeline, encoder, "h264parse", error);
}

/* An element can be installed, and list a size, and still fail at its first frame: the device may
 * be gone, or have all the sessions that it allows. */
static gboolean try_hardware(const PxwHardwareEncoder *hardware, GstCaps *caps, int quality,
                             GError **error)
{
  g_autoptr(PxwPipeline) pipeline = pxw_pipeline_new(error);
  GstElement *pattern = pipeline ? pxw_pipeline_add(pipeline, "videotestsrc", error) : NULL;
  GstElement *filter = pxw_pipeline_append_caps(pipeline, pattern, caps, error);
  GstElement *last = pxw_hardware_encoder_append(hardware, pipeline, filter, quality, error);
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

const PxwHardwareEncoder *pxw_hardware_encoder_find(const PxwCodec *codec, GstCaps *caps,
                                                    int quality)
{
  if (codec->id != PXW_CODEC_H264 || !pxw_hardware_is_wanted())
    return NULL;
  for (const PxwHardwareEncoder *hardware = h264_hardware; hardware->element; hardware++) {
    g_autoptr(GstElementFactory) factory = gst_element_factory_find(hardware->element);
    g_autoptr(GError) failure = NULL;
    if (factory && try_hardware(hardware, caps, quality, &failure))
      return hardware;
    if (failure)
      g_debug("%s: %s", hardware->element, failure->message);
  }
  return NULL;
}

GstElement *pxw_software_encoder_append(const PxwCodec *codec, const GstVideoInfo *video,
                                        PxwPipeline *pipeline, GstElement *previous, int quality,
                                        GError **error)
{
  GstElement *encoder = pxw_pipeline_add(pipeline, codec->element, error);
  if (!encoder)
    return NULL;
  codec->configure(encoder, video, quality);
  if (!gst_element_link(previous, encoder)) {
    pxw_fail_file(error, _("The encoder cannot hold %dx%d pixels."), video->width, video->height);
    return NULL;
  }

  GstElement *last =
      codec->parser ? pxw_pipeline_append(pipeline, encoder, codec->parser, error) : encoder;
  if (last && codec->describe) {
    GstStructure *fields = gst_structure_new_empty("fields");
    codec->describe(fields, video, quality);
    pxw_video_amend_caps(last, "src", fields);
  }
  return last;
}
