#include "media/camera.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "media/camera-private.h"

#define CAMERA_CLASS "Video/Source"
#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 720

GPtrArray *pxw_camera_find_devices(const char *device_class)
{
  g_autoptr(GstDeviceMonitor) monitor = gst_device_monitor_new();
  g_autoptr(GstCaps) usable = gst_caps_from_string("video/x-raw; image/jpeg");
  GPtrArray *devices = g_ptr_array_new_with_free_func(gst_object_unref);

  if (gst_device_monitor_add_filter(monitor, device_class, usable) == 0)
    return devices;
  g_autoptr(GList) found = gst_device_monitor_get_devices(monitor);
  for (GList *item = found; item; item = item->next)
    g_ptr_array_add(devices, item->data);
  return devices;
}

/* Cameras of the same make get a number. */
static GStrv name_devices(const GPtrArray *devices)
{
  GStrv names = g_new0(char *, devices->len + 1);
  for (guint i = 0; i < devices->len; i++) {
    g_autofree char *plain = gst_device_get_display_name(devices->pdata[i]);
    char *name = g_strdup(plain);
    for (int n = 2; g_strv_contains((const char *const *)names, name); n++) {
      g_free(name);
      name = g_strdup_printf("%s (%d)", plain, n);
    }
    names[i] = name;
  }
  return names;
}

GStrv pxw_camera_list(void)
{
  if (!pxw_gstreamer_start(NULL))
    return g_new0(char *, 1);
  g_autoptr(GPtrArray) devices = pxw_camera_find_devices(CAMERA_CLASS);
  return name_devices(devices);
}

/* The exact name, else the first that holds `wanted` in any letter case; -1 if there is none. */
static int match_name(char *const *names, const char *wanted)
{
  for (int i = 0; names[i]; i++)
    if (g_str_equal(names[i], wanted))
      return i;

  g_autofree char *valid = g_utf8_make_valid(wanted, -1);
  g_autofree char *part = g_utf8_casefold(valid, -1);
  for (int i = 0; names[i]; i++) {
    g_autofree char *name = g_utf8_casefold(names[i], -1);
    if (strstr(name, part))
      return i;
  }
  return -1;
}

char *pxw_camera_find(const char *wanted, GError **error)
{
  if (!pxw_gstreamer_start(error))
    return NULL;
  g_auto(GStrv) names = pxw_camera_list();
  int index = match_name(names, wanted);
  if (index >= 0)
    return g_strdup(names[index]);

  g_autofree char *list = g_strjoinv("', '", names);
  if (*names)
    pxw_fail_file(error, _("No camera has that name. There is '%s'."), list);
  else
    pxw_fail_file(error, _("No camera was found. Plug one in, or use 'test' for a test pattern."));
  return NULL;
}

static GstDevice *find_device(const char *name, GError **error)
{
  g_autoptr(GPtrArray) devices = pxw_camera_find_devices(CAMERA_CLASS);
  g_auto(GStrv) names = name_devices(devices);
  for (guint i = 0; i < devices->len; i++)
    if (g_str_equal(names[i], name))
      return gst_object_ref(devices->pdata[i]);
  pxw_fail_file(error, _("The camera is no longer plugged in."));
  return NULL;
}

/* Fixes the mode as near to the wishes as it goes, and returns how far off that is. Too low a rate
 * weighs most: webcams offer their large sizes raw at a crawl, and as MJPEG at full speed. */
static double fit_mode(GstStructure *mode, int width, int height, PxwRatio rate)
{
  gst_structure_fixate_field_nearest_int(mode, "width", width);
  gst_structure_fixate_field_nearest_int(mode, "height", height);
  if (gst_structure_has_field(mode, "framerate"))
    gst_structure_fixate_field_nearest_fraction(mode, "framerate", rate.numerator,
                                                rate.denominator);
  gst_structure_fixate(mode);

  int own_width = width, own_height = height;
  PxwRatio own_rate = rate;
  gst_structure_get(mode, "width", G_TYPE_INT, &own_width, "height", G_TYPE_INT, &own_height, NULL);
  gst_structure_get_fraction(mode, "framerate", &own_rate.numerator, &own_rate.denominator);
  own_rate = pxw_rate_or_default(own_rate);

  double slowness = log((double)pxw_rate_to_time(own_rate, 1) / (double)pxw_rate_to_time(rate, 1));
  return fabs(log((double)own_width / width)) + fabs(log((double)own_height / height)) +
         (slowness > 0 ? 2 * slowness : -0.1 * slowness) +
         (gst_structure_has_name(mode, "image/jpeg") ? 0.01 : 0);
}

static GstCaps *choose_mode(GstDevice *device, const PxwSourceOptions *options)
{
  g_autoptr(GstCaps) offered = gst_device_get_caps(device);
  GstCaps *best = NULL;
  double least = INFINITY;
  int width =
      options->width > 0 ? options->width : options->height * DEFAULT_WIDTH / DEFAULT_HEIGHT;
  int height = options->height > 0 ? options->height : width * DEFAULT_HEIGHT / DEFAULT_WIDTH;

  for (guint i = 0; i < gst_caps_get_size(offered); i++) {
    g_autoptr(GstCaps) mode =
        gst_caps_new_full(gst_structure_copy(gst_caps_get_structure(offered, i)), NULL);
    if (!pxw_caps_have_type(mode, "video/x-raw") && !pxw_caps_have_type(mode, "image/jpeg"))
      continue;
    double distance =
        fit_mode(gst_caps_get_structure(mode, 0), width > 0 ? width : DEFAULT_WIDTH,
                 height > 0 ? height : DEFAULT_HEIGHT, pxw_rate_or_default(options->rate));
    if (!best || distance < least) {
      least = distance;
      gst_caps_replace(&best, mode);
    }
  }
  return best;
}

GstElement *pxw_camera_add(PxwPipeline *pipeline, const char *name, const PxwSourceOptions *options,
                           GError **error)
{
  g_autoptr(GstDevice) device = find_device(name, error);
  if (!device)
    return NULL;
  g_autoptr(GstCaps) mode = choose_mode(device, options);
  GstElement *camera = mode ? gst_device_create_element(device, NULL) : NULL;
  if (!camera) {
    pxw_fail_file(error, _("The camera offers neither raw video nor MJPEG."));
    return NULL;
  }
  gst_bin_add(GST_BIN(pipeline->element), camera);
  /* Frames that come without a time would close up over those that are dropped. */
  g_object_set(camera, "do-timestamp", TRUE, NULL);
  /* PipeWire lends few buffers and takes them back when it stops, while pictures live on. */
  if (g_object_class_find_property(G_OBJECT_GET_CLASS(camera), "always-copy"))
    g_object_set(camera, "always-copy", TRUE, NULL);

  GstElement *filter = pxw_pipeline_append_caps(pipeline, camera, mode, error);
  return pxw_caps_have_type(mode, "image/jpeg")
             ? pxw_pipeline_append(pipeline, filter, "jpegdec", error)
             : filter;
}
