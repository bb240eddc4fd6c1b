#include "media/decoder.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "graph/suggest.h"
#include "media/bad-frames.h"
#include "media/camera-private.h"
#include "media/hardware.h"
#include "media/mp4.h"
#include "media/packets.h"
#include "media/recording.h"
#include "media/screening.h"

#define QUEUED_FRAMES 2
#define RTSP_LATENCY_MS 200U
#define TEST_WIDTH 1920
#define TEST_HEIGHT 1080

static void note_alpha_stream(PxwDecoder *decoder, const GstCaps *caps)
{
  gboolean found = FALSE;
  if (gst_caps_get_size(caps) > 0)
    gst_structure_get_boolean(gst_caps_get_structure(caps, 0), "codec-alpha", &found);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  decoder->alpha_stream |= found;
}

static gboolean on_autoplug_continue(GstElement *bin, GstPad *pad, GstCaps *caps, gpointer data)
{
  PxwDecoder *decoder = data;
  note_alpha_stream(decoder, caps);
  if ((decoder->file && !pxw_screen_addresses(bin, caps)) || !pxw_screen_size(bin, caps))
    return FALSE;
  /* Sound is read apart, and only if a target wants it. */
  return !pxw_caps_have_type(caps, "audio/");
}

static int on_autoplug_select(GstElement *bin, GstPad *pad, GstCaps *caps,
                              GstElementFactory *factory, gpointer data)
{
  PxwDecoder *decoder = data;
  if (decoder->file && !pxw_screen_factory(bin, factory))
    return PXW_AUTOPLUG_SKIP;
  if (!pxw_factory_decodes_video(factory))
    return PXW_AUTOPLUG_TRY;

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  if (pxw_factory_is_hardware(factory)) {
    decoder->hardware_found = TRUE;
    if (!decoder->hardware_allowed)
      return PXW_AUTOPLUG_SKIP;
  }
  decoder->codec = factory;
  return PXW_AUTOPLUG_TRY;
}

static void on_stream_found(GstElement *bin, GstPad *pad, gpointer data)
{
  PxwDecoder *decoder = data;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);

  if (pxw_pad_has_type(pad, "audio/"))
    decoder->n_sound_tracks++;
  else if (pxw_pad_has_type(pad, "video/x-raw"))
    pxw_pad_link_if_free(pad, decoder->converter);
}

static void on_all_streams_found(GstElement *bin, gpointer data)
{
  const PxwDecoder *decoder = data;
  if (!pxw_element_is_fed(decoder->converter))
    pxw_pipeline_post_no_stream(bin, _("It holds no video."));
}

static gboolean watch_streams(PxwDecoder *decoder, GstElement *bin)
{
  if (!bin)
    return FALSE;
  g_signal_connect(bin, "autoplug-continue", G_CALLBACK(on_autoplug_continue), decoder);
  g_signal_connect(bin, "autoplug-select", G_CALLBACK(on_autoplug_select), decoder);
  g_signal_connect(bin, "pad-added", G_CALLBACK(on_stream_found), decoder);
  g_signal_connect(bin, "no-more-pads", G_CALLBACK(on_all_streams_found), decoder);
  return TRUE;
}

/* qtdemux calls full-range video limited, and parsers then ignore the stream's own flag. So the
 * container's colors are set aside where the stream can speak for itself. */
static GstPadProbeReturn set_colors_aside(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  PxwDecoder *decoder = data;
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT(info);
  if (GST_EVENT_TYPE(event) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;
  GstCaps *caps;
  gst_event_parse_caps(event, &caps);
  if (!pxw_caps_have_type(caps, "video/x-h26") && !pxw_caps_have_type(caps, "video/x-av1"))
    return GST_PAD_PROBE_OK;

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  decoder->container_colors = pxw_video_get_colorimetry(caps);
  g_autoptr(GstCaps) bare = gst_caps_copy(caps);
  gst_structure_remove_field(gst_caps_get_structure(bare, 0), "colorimetry");
  GST_PAD_PROBE_INFO_DATA(info) = gst_event_new_caps(bare);
  gst_event_unref(event);
  return GST_PAD_PROBE_OK;
}

/* Notes whether an edit list starts between two frames. */
static GstPadProbeReturn watch_edit(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  PxwDecoder *decoder = data;
  g_autoptr(GstEvent) event = gst_pad_get_sticky_event(pad, GST_EVENT_SEGMENT, 0);
  GstClockTime stamp = GST_BUFFER_PTS(GST_PAD_PROBE_INFO_BUFFER(info));
  const GstSegment *segment;
  if (!event || !GST_CLOCK_TIME_IS_VALID(stamp))
    return GST_PAD_PROBE_OK;

  gst_event_parse_segment(event, &segment);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  if (stamp + GST_MSECOND < segment->start)
    decoder->trimmed_start = segment->start;
  else if (stamp <= segment->start)
    decoder->whole_start = segment->start;
  return GST_PAD_PROBE_OK;
}

/* The frame that such an edit cuts into comes out as a sliver, which FFmpeg leaves out too. */
static GstPadProbeReturn drop_sliver(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  PxwDecoder *decoder = data;
  GstClockTime stamp = GST_BUFFER_PTS(GST_PAD_PROBE_INFO_BUFFER(info));
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  gboolean sliver = stamp > 0 && stamp == decoder->trimmed_start && stamp != decoder->whole_start;
  return sliver ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;
}

static void on_track_found(GstElement *demuxer, GstPad *pad, gpointer decoder)
{
  if (!pxw_pad_has_type(pad, "video/"))
    return;
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, set_colors_aside, decoder, NULL);
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, watch_edit, decoder, NULL);
  pxw_recording_hold_rate(pad);
}

static void on_element_added(GstBin *pipeline, GstBin *parent, GstElement *element, gpointer data)
{
  PxwDecoder *decoder = data;
  GstElementFactory *factory = gst_element_get_factory(element);
  const char *name = factory ? GST_OBJECT_NAME(factory) : "";
  if (g_str_equal(name, "qtdemux"))
    g_signal_connect(element, "pad-added", G_CALLBACK(on_track_found), decoder);
  if (g_str_equal(name, "jpegdec") && !decoder->file)
    pxw_skip_bad_jpegs(element);
  /* The size may change in midstream, or be known to the decoder alone. */
  if (factory && pxw_factory_decodes_video(factory)) {
    pxw_screen_input_sizes(element);
    pxw_screen_decoded_sizes(element);
  }
}

static GstPadProbeReturn note_orientation(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  PxwDecoder *decoder = data;
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT(info);
  if (GST_EVENT_TYPE(event) == GST_EVENT_TAG) {
    GstTagList *tags;
    gst_event_parse_tag(event, &tags);
    int orientation = pxw_video_get_orientation(tags);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
    if (orientation != 0)
      decoder->orientation = orientation;
  }
  return GST_PAD_PROBE_OK;
}

/* Unless we say that we take any stride, decoders copy each frame to the default one. */
static GstPadProbeReturn allow_any_stride(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstQuery *query = GST_PAD_PROBE_INFO_QUERY(info);
  if (GST_QUERY_TYPE(query) != GST_QUERY_ALLOCATION)
    return GST_PAD_PROBE_OK;
  gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, NULL);
  return GST_PAD_PROBE_HANDLED;
}

static gboolean add_tail(PxwDecoder *decoder, GError **error)
{
  decoder->converter = pxw_pipeline_add(decoder->pipeline, "videoconvert", error);
  GstElement *sink = pxw_pipeline_append(decoder->pipeline, decoder->converter, "appsink", error);
  if (!sink)
    return FALSE;

  pxw_screen_input_sizes(decoder->converter);
  g_autoptr(GstCaps) caps = pxw_video_get_native_caps();
  g_object_set(sink, "caps", caps, "sync", FALSE, "max-buffers", QUEUED_FRAMES,
               "enable-last-sample", FALSE, NULL);
  gst_util_set_object_arg(G_OBJECT(decoder->converter), "dither", "none");
  g_autoptr(GstPad) pad = gst_element_get_static_pad(sink, "sink");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, note_orientation, decoder, NULL);
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, allow_any_stride, NULL, NULL);
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, drop_sliver, decoder, NULL);
  decoder->sink = GST_APP_SINK(sink);
  return TRUE;
}

static gboolean link_raw(PxwDecoder *decoder, GstElement *element, GError **error)
{
  return element && (gst_element_link(element, decoder->converter) ||
                     pxw_fail_file(error, _("It gives no video of a kind that GStreamer knows.")));
}

static gboolean add_file(PxwDecoder *decoder, const char *path, GError **error)
{
  decoder->file = pxw_packets_add_file(decoder->pipeline, path, error);
  return watch_streams(decoder,
                       pxw_pipeline_append(decoder->pipeline, decoder->file, "decodebin", error));
}

/* Left alone, RTSP holds packets for two seconds in case one comes late. */
static void on_source_made(GstElement *bin, GstElement *source, gpointer data)
{
  if (g_str_equal(G_OBJECT_TYPE_NAME(source), "GstRTSPSrc"))
    g_object_set(source, "latency", RTSP_LATENCY_MS, NULL);
}

static gboolean add_uri(PxwDecoder *decoder, const char *uri, GError **error)
{
  GstElement *bin = pxw_pipeline_add(decoder->pipeline, "uridecodebin", error);
  if (!bin)
    return FALSE;
  g_object_set(bin, "uri", uri, NULL);
  g_signal_connect(bin, "source-setup", G_CALLBACK(on_source_made), NULL);
  return watch_streams(decoder, bin);
}

static gboolean add_description(PxwDecoder *decoder, const char *description, GError **error)
{
  GstElement *end =
      pxw_pipeline_add_description(decoder->pipeline, description, GST_PAD_SRC, error);
  if (!end)
    return FALSE;

  g_autoptr(GstPad) pad = gst_element_get_static_pad(end, "src");
  g_autoptr(GstCaps) raw = gst_caps_new_empty_simple("video/x-raw");
  g_autoptr(GstCaps) common = gst_pad_query_caps(pad, raw);
  if (!gst_caps_is_empty(common))
    return link_raw(decoder, end, error);
  return watch_streams(decoder, pxw_pipeline_append(decoder->pipeline, end, "decodebin", error));
}

static gboolean set_pattern(GstElement *generator, const char *name, GError **error)
{
  GParamSpec *property = g_object_class_find_property(G_OBJECT_GET_CLASS(generator), "pattern");
  GEnumClass *patterns = G_PARAM_SPEC_ENUM(property)->enum_class;
  const GEnumValue *pattern = g_enum_get_value_by_nick(patterns, name);
  if (pattern) {
    g_object_set(generator, "pattern", pattern->value, NULL);
    return TRUE;
  }

  g_autofree const char **names = g_new0(const char *, patterns->n_values + 1);
  for (guint i = 0; i < patterns->n_values; i++)
    names[i] = patterns->values[i].value_nick;
  g_autofree char *list = g_strjoinv(", ", (char **)names);
  g_autofree char *hint = pxw_suggest(name, names);
  return pxw_fail_usage(error, _("There is no such test pattern.%s The patterns are: %s."), hint,
                        list);
}

static gboolean add_test(PxwDecoder *decoder, const char *pattern, const PxwSourceOptions *options,
                         GError **error)
{
  GstElement *generator = pxw_pipeline_add(decoder->pipeline, "videotestsrc", error);
  if (!generator || (*pattern && !set_pattern(generator, pattern, error)))
    return FALSE;

  PxwRatio rate = pxw_rate_or_default(options->rate);
  g_autoptr(GstCaps) caps =
      gst_caps_new_simple("video/x-raw", "format", G_TYPE_STRING, "RGBx", "width", G_TYPE_INT,
                          options->width > 0 ? options->width : TEST_WIDTH, "height", G_TYPE_INT,
                          options->height > 0 ? options->height : TEST_HEIGHT, "framerate",
                          GST_TYPE_FRACTION, rate.numerator, rate.denominator, NULL);
  return link_raw(decoder, pxw_pipeline_append_caps(decoder->pipeline, generator, caps, error),
                  error);
}

static gboolean add_head(PxwDecoder *decoder, const PxwSourceRequest *request, GError **error)
{
  const char *argument = request->argument;

  switch (request->origin) {
  case PXW_ORIGIN_URI:
    return add_uri(decoder, argument, error);
  case PXW_ORIGIN_CAMERA:
    pxw_skip_short_frames(decoder->converter);
    return link_raw(decoder, pxw_camera_add(decoder->pipeline, argument, request->options, error),
                    error);
  case PXW_ORIGIN_TEST:
    return add_test(decoder, argument, request->options, error);
  case PXW_ORIGIN_PIPELINE:
    return add_description(decoder, argument, error);
  default:
    return add_file(decoder, argument, error);
  }
}

PxwDecoder *pxw_decoder_new(const PxwSourceRequest *request, GError **error)
{
  g_autoptr(PxwDecoder) decoder = g_new0(PxwDecoder, 1);
  g_mutex_init(&decoder->lock);
  decoder->pipeline = pxw_pipeline_new(error);
  if (!decoder->pipeline)
    return NULL;

  if (pxw_hardware_is_wanted())
    pxw_hardware_prefer_decoders();
  g_signal_connect(decoder->pipeline->element, "deep-element-added", G_CALLBACK(on_element_added),
                   decoder);
  return add_tail(decoder, error) && add_head(decoder, request, error) ? g_steal_pointer(&decoder)
                                                                       : NULL;
}

void pxw_decoder_free(PxwDecoder *decoder)
{
  g_clear_pointer(&decoder->pipeline, pxw_pipeline_free);
  g_mutex_clear(&decoder->lock);
  g_free(decoder);
}

const char *pxw_decoder_get_name(PxwDecoder *decoder)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  return decoder->codec ? g_intern_string(GST_OBJECT_NAME(decoder->codec)) : NULL;
}

gboolean pxw_decoder_uses_hardware(PxwDecoder *decoder)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  return decoder->codec && pxw_factory_is_hardware(decoder->codec);
}

gboolean pxw_decoder_has_found_hardware(PxwDecoder *decoder)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  return decoder->hardware_found;
}

void pxw_decoder_allow_hardware(PxwDecoder *decoder, gboolean allowed)
{
  pxw_pipeline_reset(decoder->pipeline);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  decoder->hardware_allowed = allowed;
  decoder->codec = NULL;
  decoder->n_sound_tracks = 0; /* they are found again */
}

GstVideoColorimetry pxw_decoder_get_colorimetry(PxwDecoder *decoder, const GstCaps *caps)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  const GstVideoColorimetry *container = &decoder->container_colors;
  GstVideoColorimetry colors = pxw_video_get_colorimetry(caps);

  if (colors.range == GST_VIDEO_COLOR_RANGE_UNKNOWN)
    colors.range = container->range;
  if (container->matrix != GST_VIDEO_COLOR_MATRIX_UNKNOWN)
    colors.matrix = container->matrix;
  if (container->transfer != GST_VIDEO_TRANSFER_UNKNOWN)
    colors.transfer = container->transfer;
  if (container->primaries != GST_VIDEO_COLOR_PRIMARIES_UNKNOWN)
    colors.primaries = container->primaries;
  return colors;
}

gint64 pxw_decoder_get_sound_origin(PxwDecoder *decoder, GstSample *first)
{
  gint64 time = 0;
  if (pxw_pipeline_get_time(decoder->pipeline, first, &time) && decoder->file &&
      pxw_mp4_has_unedited_video(decoder->file))
    return (gint64)GST_BUFFER_PTS(gst_sample_get_buffer(first));
  return time;
}

int pxw_decoder_get_orientation(PxwDecoder *decoder)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  return decoder->orientation;
}

guint pxw_decoder_count_sound_tracks(PxwDecoder *decoder)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  return decoder->n_sound_tracks;
}

gboolean pxw_decoder_has_alpha_stream(PxwDecoder *decoder)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&decoder->lock);
  return decoder->alpha_stream;
}
