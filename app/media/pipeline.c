#include "media/pipeline.h"

#include <glib/gi18n-lib.h>
#include <gst/pbutils/pbutils.h>
#include <string.h>

#include "media/report.h"

/* Debian's package for an element or a media type, by how its name starts. */
static const char *find_package(const char *name, const char *fallback)
{
  static const struct {
    const char *prefix, *package;
  } packages[] = {
      {"x264enc", "gstreamer1.0-plugins-ugly"},
      {"x265enc", "gstreamer1.0-plugins-bad"},
      {"h265parse", "gstreamer1.0-plugins-bad"},
      {"av1", "gstreamer1.0-plugins-bad"},
      {"avenc_", "gstreamer1.0-libav"},
      {"h264parse", "gstreamer1.0-plugins-bad"},
      {"vp9enc", "gstreamer1.0-plugins-good"},
      {"jpegdec", "gstreamer1.0-plugins-good"},
      {"pipewire", "gstreamer1.0-pipewire"},
      {"aacparse", "gstreamer1.0-plugins-good"},
      {"mp4mux", "gstreamer1.0-plugins-good"},
      {"qtmux", "gstreamer1.0-plugins-good"},
      {"matroskamux", "gstreamer1.0-plugins-good"},
      {"webmmux", "gstreamer1.0-plugins-good"},
      {"video/quicktime", "gstreamer1.0-plugins-good"},
      {"video/x-matroska", "gstreamer1.0-plugins-good"},
      {"video/webm", "gstreamer1.0-plugins-good"},
      {"video/x-msvideo", "gstreamer1.0-plugins-good"},
      {"video/x-vp", "gstreamer1.0-plugins-good"},
      {"video/mpegts", "gstreamer1.0-plugins-bad"},
      {"video/x-av1", "gstreamer1.0-plugins-bad"},
      {"video/x-ms-asf", "gstreamer1.0-plugins-ugly"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(packages); i++)
    if (g_str_has_prefix(name, packages[i].prefix))
      return packages[i].package;
  return fallback;
}

gboolean pxw_gstreamer_start(GError **error)
{
  g_autoptr(GError) cause = NULL;
  return gst_init_check(NULL, NULL, &cause) ||
         pxw_fail_file(error, _("GStreamer did not start: %s"), cause ? cause->message : "");
}

static void on_element_added(GstBin *bin, GstBin *parent, GstElement *element, gpointer data)
{
  PxwPipeline *pipeline = data;
  GstElementFactory *factory = gst_element_get_factory(element);
  if (factory && g_str_equal(GST_OBJECT_NAME(factory), "matroskademux"))
    g_atomic_int_set(&pipeline->matroska, TRUE);
}

PxwPipeline *pxw_pipeline_new(GError **error)
{
  if (!pxw_gstreamer_start(error))
    return NULL;
  PxwPipeline *pipeline = g_new0(PxwPipeline, 1);
  pipeline->element = gst_object_ref_sink(gst_pipeline_new(NULL));
  g_signal_connect(pipeline->element, "deep-element-added", G_CALLBACK(on_element_added), pipeline);
  return pipeline;
}

void pxw_pipeline_reset(PxwPipeline *pipeline)
{
  gst_element_set_state(pipeline->element, GST_STATE_NULL);
  pipeline->ended = pipeline->foreign = FALSE;
  g_clear_error(&pipeline->failure);
  g_clear_pointer(&pipeline->missing, g_free);
}

void pxw_pipeline_free(PxwPipeline *pipeline)
{
  pxw_pipeline_reset(pipeline);
  gst_object_unref(pipeline->element);
  g_free(pipeline);
}

GstElement *pxw_pipeline_add(PxwPipeline *pipeline, const char *factory, GError **error)
{
  GstElement *element = gst_element_factory_make(factory, NULL);
  if (element)
    gst_bin_add(GST_BIN(pipeline->element), element);
  else
    pxw_fail_file(error, _("GStreamer has no '%s' element. Install the package %s."), factory,
                  find_package(factory, "gstreamer1.0-plugins-base"));
  return element;
}

GstElement *pxw_pipeline_append(PxwPipeline *pipeline, GstElement *previous, const char *factory,
                                GError **error)
{
  GstElement *element = previous ? pxw_pipeline_add(pipeline, factory, error) : NULL;
  if (element && !gst_element_link(previous, element)) {
    pxw_fail_file(error, _("GStreamer's '%s' does not take this kind of stream."), factory);
    return NULL;
  }
  return element;
}

GstElement *pxw_pipeline_append_caps(PxwPipeline *pipeline, GstElement *previous, GstCaps *caps,
                                     GError **error)
{
  GstElement *filter = pxw_pipeline_append(pipeline, previous, "capsfilter", error);
  if (filter)
    g_object_set(filter, "caps", caps, NULL);
  return filter;
}

GstElement *pxw_pipeline_add_description(PxwPipeline *pipeline, const char *description,
                                         GstPadDirection direction, GError **error)
{
  /* An element of our own gives a fixed pad even where the description's pads come late. */
  g_autofree char *text = direction == GST_PAD_SRC
                              ? g_strconcat(description, " ! identity name=pixweld", NULL)
                              : g_strconcat("identity name=pixweld ! ", description, NULL);
  g_autoptr(GError) cause = NULL;
  GstElement *bin =
      gst_parse_bin_from_description_full(text, FALSE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &cause);
  if (!bin) {
    pxw_fail_usage(error, _("The pipeline is wrong: %s. Try it with gst-launch-1.0."),
                   cause->message);
    return NULL;
  }
  gst_bin_add(GST_BIN(pipeline->element), bin);
  g_autoptr(GstElement) joint = gst_bin_get_by_name(GST_BIN(bin), "pixweld");
  return joint; /* the bin keeps it alive */
}

static void note_missing_decoder(PxwPipeline *pipeline, GstMessage *message)
{
  const GValue *detail = gst_structure_get_value(gst_message_get_structure(message), "detail");
  if (!detail || !GST_VALUE_HOLDS_CAPS(detail))
    return;
  const GstCaps *caps = gst_value_get_caps(detail);
  if (!pxw_caps_have_type(caps, "video/") && !pxw_caps_have_type(caps, "audio/")) {
    pipeline->foreign = TRUE;
    return;
  }

  const char *type = gst_structure_get_name(gst_caps_get_structure(caps, 0));
  g_autofree char *description = gst_missing_plugin_message_get_description(message);
  g_free(pipeline->missing);
  pipeline->missing = g_strdup_printf(_("GStreamer has no %s. Install the package %s."),
                                      description, find_package(type, "gstreamer1.0-libav"));
}

static void note_failure(PxwPipeline *pipeline, GstMessage *message)
{
  g_autoptr(GError) cause = NULL;
  g_autofree char *details = NULL;
  gst_message_parse_error(message, &cause, &details);
  g_debug("%s: %s", cause->message, details ? details : "");

  GError **failure = &pipeline->failure;
  gboolean no_stream = g_error_matches(cause, GST_STREAM_ERROR, GST_STREAM_ERROR_CODEC_NOT_FOUND);
  gboolean no_plugin = g_error_matches(cause, GST_CORE_ERROR, GST_CORE_ERROR_MISSING_PLUGIN);
  if (pipeline->missing && (no_stream || no_plugin))
    pxw_fail_file(failure, "%s", pipeline->missing);
  else if ((no_plugin && pipeline->foreign) ||
           g_error_matches(cause, GST_STREAM_ERROR, GST_STREAM_ERROR_TYPE_NOT_FOUND) ||
           g_error_matches(cause, GST_STREAM_ERROR, GST_STREAM_ERROR_WRONG_TYPE))
    pxw_fail_file(failure, _("It is not a picture or a video of a known kind, or it is damaged."));
  else if (details && strstr(details, "Failed to connect"))
    pxw_fail_file(failure, _("No server answers there. Check the address and the port."));
  else if (g_error_matches(cause, GST_CORE_ERROR, GST_CORE_ERROR_NEGOTIATION) ||
           (details && strstr(details, "not-negotiated")))
    pxw_fail_file(failure, _("GStreamer's elements could not agree on a format or size."));
  else if (g_error_matches(cause, GST_STREAM_ERROR, GST_STREAM_ERROR_DEMUX) ||
           g_error_matches(cause, GST_STREAM_ERROR, GST_STREAM_ERROR_DECODE))
    pxw_fail_file(failure, _("It is truncated or damaged (%s)"), cause->message);
  else
    pxw_fail_with_cause(failure, cause);
}

static gboolean is_hang_up(GstMessage *warning)
{
  g_autofree char *details = NULL;
  gst_message_parse_warning(warning, NULL, &details);
  return details && strstr(details, "The server closed the connection");
}

static void note_warning(PxwPipeline *pipeline, GstMessage *message)
{
  g_autoptr(GError) warning = NULL;
  gst_message_parse_warning(message, &warning, NULL);
  if (g_error_matches(warning, GST_STREAM_ERROR, GST_STREAM_ERROR_DECODE))
    pipeline->damaged = TRUE;
  /* A lost RTSP connection gets only this warning, and then looks like the stream's proper end. */
  if (is_hang_up(message))
    pxw_fail_file(&pipeline->failure, _("The server closed the connection."));
}

gboolean pxw_pipeline_check(PxwPipeline *pipeline, GstClockTime timeout, GError **error)
{
  GstBus *bus = GST_ELEMENT_BUS(pipeline->element);

  for (; !pipeline->failure; timeout = 0) {
    g_autoptr(GstMessage) message = gst_bus_timed_pop(bus, timeout);
    if (!message)
      return TRUE;
    if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR)
      note_failure(pipeline, message);
    else if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_WARNING)
      note_warning(pipeline, message);
    else if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_EOS)
      pipeline->ended = TRUE;
    else if (gst_is_missing_plugin_message(message))
      note_missing_decoder(pipeline, message);
  }
  g_propagate_error(error, g_error_copy(pipeline->failure));
  return FALSE;
}

gboolean pxw_pipeline_play(PxwPipeline *pipeline, gboolean *live, GError **error)
{
  GstStateChangeReturn paused = gst_element_set_state(pipeline->element, GST_STATE_PAUSED);
  if (live)
    *live = paused == GST_STATE_CHANGE_NO_PREROLL;
  if (paused != GST_STATE_CHANGE_FAILURE &&
      gst_element_set_state(pipeline->element, GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE)
    return TRUE;
  return pxw_pipeline_check(pipeline, 0, error) &&
         pxw_fail_file(error, _("GStreamer could not start it. GST_DEBUG=2 shows why."));
}

static void post_error(GstElement *element, GQuark domain, int code, const char *message)
{
  g_autoptr(GError) cause = g_error_new_literal(domain, code, message);
  gst_element_post_message(element, gst_message_new_error(GST_OBJECT(element), cause, NULL));
}

void pxw_pipeline_post_no_stream(GstElement *element, const char *message)
{
  post_error(element, GST_STREAM_ERROR, GST_STREAM_ERROR_CODEC_NOT_FOUND, message);
}

void pxw_pipeline_post_refusal(GstElement *element, const char *message)
{
  post_error(element, PXW_ERROR, PXW_ERROR_FILE, message);
}

GstSample *pxw_pipeline_pull(PxwPipeline *pipeline, GstAppSink *sink, GstClockTime patience,
                             GCancellable *cancellable, GError **error)
{
  for (GstClockTime waited = 0; waited < patience; waited += PXW_POLL_INTERVAL) {
    GstSample *sample = gst_app_sink_try_pull_sample(sink, PXW_POLL_INTERVAL);
    if (sample) {
      /* A failure is kept until the samples that came before it are out. */
      pxw_pipeline_check(pipeline, 0, NULL);
      return sample;
    }
    /* An element posts its error before it ends the stream, so look in the opposite order. */
    gboolean ended = gst_app_sink_is_eos(sink);
    if (!pxw_pipeline_check(pipeline, 0, error) || !pxw_check_canceled(cancellable, error) || ended)
      return NULL;
  }
  pxw_fail_file(error,
                _("No frame has come for %d seconds. Check that it is connected, and that "
                  "no other program is using it."),
                (int)(patience / GST_SECOND));
  return NULL;
}

gboolean pxw_get_stream_time(GstSample *sample, gint64 *time)
{
  GstClockTime stamp = GST_BUFFER_PTS(gst_sample_get_buffer(sample));
  const GstSegment *segment = gst_sample_get_segment(sample);
  if (!GST_CLOCK_TIME_IS_VALID(stamp) || segment->format != GST_FORMAT_TIME)
    return FALSE;

  guint64 magnitude = 0;
  int sign = gst_segment_to_stream_time_full(segment, GST_FORMAT_TIME, stamp, &magnitude);
  *time = sign * (gint64)magnitude;
  return sign != 0;
}

gboolean pxw_pipeline_get_time(PxwPipeline *pipeline, GstSample *sample, gint64 *time)
{
  if (!pxw_get_stream_time(sample, time))
    return FALSE;
  /* matroskademux counts stream time from the earliest packet so far, and anew after a seek. */
  if (g_atomic_int_get(&pipeline->matroska))
    *time = (gint64)GST_BUFFER_PTS(gst_sample_get_buffer(sample));
  return TRUE;
}

gboolean pxw_caps_have_type(const GstCaps *caps, const char *prefix)
{
  return gst_caps_get_size(caps) > 0 &&
         g_str_has_prefix(gst_structure_get_name(gst_caps_get_structure(caps, 0)), prefix);
}

gboolean pxw_pad_has_type(GstPad *pad, const char *prefix)
{
  g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
  if (!caps)
    caps = gst_pad_query_caps(pad, NULL);
  return pxw_caps_have_type(caps, prefix);
}

void pxw_pad_link_if_free(GstPad *pad, GstElement *element)
{
  g_autoptr(GstPad) sink = gst_element_get_static_pad(element, "sink");
  if (!gst_pad_is_linked(sink))
    gst_pad_link(pad, sink);
}

gboolean pxw_element_is_fed(GstElement *element)
{
  g_autoptr(GstPad) sink = gst_element_get_static_pad(element, "sink");
  return gst_pad_is_linked(sink);
}
