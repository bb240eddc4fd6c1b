/* Offers video to other programs as a camera. */
#include <glib/gi18n-lib.h>

#include "media/camera-private.h"

#define DEFAULT_NAME "Pixweld"

static gboolean is_called(GstDevice *device, const char *name)
{
  g_autofree char *label = gst_device_get_display_name(device);
  g_autoptr(GstStructure) properties = gst_device_get_properties(device);
  const char *path = properties ? gst_structure_get_string(properties, "device.path") : NULL;
  return g_ascii_strcasecmp(label, name) == 0 || g_strcmp0(path, name) == 0;
}

/* NULL if there is no such device. */
static GstElement *add_loopback(PxwPipeline *pipeline, const char *name)
{
  g_autoptr(GPtrArray) devices = pxw_camera_find_devices("Video/Sink");
  for (guint i = 0; i < devices->len; i++) {
    GstDevice *device = devices->pdata[i];
    GstElement *sink = is_called(device, name) ? gst_device_create_element(device, NULL) : NULL;
    if (sink) {
      gst_bin_add(GST_BIN(pipeline->element), sink);
      return sink;
    }
  }
  return NULL;
}

/* PipeWire's sink connects to the server as it gets ready, and fails without saying why. */
static gboolean check_server(GstElement *sink, const char *name, GError **error)
{
  if (gst_element_set_state(sink, GST_STATE_READY) != GST_STATE_CHANGE_FAILURE)
    return TRUE;
  return pxw_fail_file(error,
                       _("PipeWire is not running, and no v4l2loopback device is called '%s'. "
                         "Start PipeWire, or load v4l2loopback with that card_label."),
                       name);
}

static GstElement *add_pipewire_node(PxwPipeline *pipeline, const char *name, GError **error)
{
  GstElement *sink = pxw_pipeline_add(pipeline, "pipewiresink", error);
  if (!sink)
    return NULL;
  g_autofree char *label = g_utf8_make_valid(name, -1);
  g_autoptr(GstStructure) properties = gst_structure_new(
      "properties", "media.class", G_TYPE_STRING, "Video/Source", "media.role", G_TYPE_STRING,
      "Camera", "node.name", G_TYPE_STRING, label, "node.description", G_TYPE_STRING, label, NULL);
  g_object_set(sink, "stream-properties", properties, NULL);
  gst_util_set_object_arg(G_OBJECT(sink), "mode", "provide");
  return check_server(sink, label, error) ? sink : NULL;
}

static GstElement *add_sink(PxwPipeline *pipeline, const char *name, GError **error)
{
  GstElement *sink = add_loopback(pipeline, name);
  if (sink || !g_str_has_prefix(name, "/dev/"))
    return sink ? sink : add_pipewire_node(pipeline, name, error);
  pxw_fail_file(error, _("That is no v4l2loopback device, or another program is feeding it."));
  return NULL;
}

GstElement *pxw_camera_offer(PxwPipeline *pipeline, const char *name, gboolean paced,
                             GError **error)
{
  GstElement *sink = add_sink(pipeline, *name ? name : DEFAULT_NAME, error);
  GstElement *filter = sink ? pxw_pipeline_add(pipeline, "capsfilter", error) : NULL;
  if (!filter)
    return NULL;

  /* Browsers and conferencing programs all take this format. */
  g_autoptr(GstCaps) caps = gst_caps_from_string("video/x-raw, format=I420");
  g_object_set(filter, "caps", caps, NULL);
  g_object_set(sink, "sync", paced, "qos", FALSE, "max-lateness", (gint64)-1, "enable-last-sample",
               FALSE, NULL);
  if (gst_element_link(filter, sink))
    return filter;
  pxw_fail_file(error, _("The device does not take I420 video."));
  return NULL;
}
