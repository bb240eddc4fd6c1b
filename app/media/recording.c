#include "media/recording.h"

static const struct {
  const char *element, *property, *value;
} settings[] = {
    {"x264enc", "tune", "zerolatency"},
    {"x264enc", "rc-lookahead", "0"},
    {"x264enc", "sync-lookahead", "0"},
    {"x264enc", "sliced-threads", "true"},
    {"x265enc", "tune", "zerolatency"},
    {"vp9enc", "lag-in-frames", "0"},
    {"vp9enc", "deadline", "1"}, /* real time */
    {"av1enc", "lag-in-frames", "0"},
    {"av1enc", "usage-profile", "realtime"},
    {"mp4mux", "fragment-duration", "200"}, /* milliseconds */
    {"qtmux", "fragment-duration", "200"},
    {"filesink", "buffer-mode", "unbuffered"},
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
