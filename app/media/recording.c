#include "media/recording.h"

static const struct {
  const char *element, *property, *value;
} settings[] = {
    {"x264enc", "tune", "zerolatency"},     {"x264enc", "bframes", "0"},
    {"x264enc", "rc-lookahead", "0"},       {"x264enc", "sync-lookahead", "0"},
    {"x264enc", "sliced-threads", "true"},  {"x265enc", "tune", "zerolatency"},
    {"vp9enc", "lag-in-frames", "0"},       {"vp9enc", "deadline", "1"}, /* real time */
    {"av1enc", "lag-in-frames", "0"},       {"av1enc", "usage-profile", "realtime"},
    {"mp4mux", "fragment-duration", "200"}, /* milliseconds */
    {"qtmux", "fragment-duration", "200"},  {"filesink", "buffer-mode", "unbuffered"},
};

static void tune_element(const GValue *item, gpointer data)
{
  GstElement *element = g_value_get_object(item);
  const char *name = GST_OBJECT_NAME(gst_element_get_factory(element));
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
    if (g_str_equal(settings[i].element, name))
      gst_util_set_object_arg(G_OBJECT(element), settings[i].property, settings[i].value);
}

void pxw_recording_tune(PxwPipeline *pipeline)
{
  g_autoptr(GstIterator) elements = gst_bin_iterate_elements(GST_BIN(pipeline->element));
  gst_iterator_foreach(elements, tune_element, NULL);
}

static GstCaps *copy_without_rate(const GstCaps *caps)
{
  GstCaps *copy = gst_caps_copy(caps);
  gst_structure_remove_field(gst_caps_get_structure(copy, 0), "framerate");
  return copy;
}

static GstPadProbeReturn drop_new_rate(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT(info);
  if (GST_EVENT_TYPE(event) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;
  g_autoptr(GstPad) peer = gst_pad_get_peer(pad);
  g_autoptr(GstCaps) current = peer ? gst_pad_get_current_caps(peer) : NULL;
  if (!current)
    return GST_PAD_PROBE_OK;

  GstCaps *caps;
  gst_event_parse_caps(event, &caps);
  g_autoptr(GstCaps) before = copy_without_rate(current);
  g_autoptr(GstCaps) after = copy_without_rate(caps);
  return gst_caps_is_equal(before, after) ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;
}

void pxw_recording_hold_rate(GstPad *pad)
{
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, drop_new_rate, NULL, NULL);
}
