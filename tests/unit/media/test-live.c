/* Live sources and camera targets, with devices that this process provides. */
#include <glib/gstdio.h>
#include <gst/gst.h>

#include "media/camera.h"
#include "media/sink.h"

#define POLL_MICROSECONDS 10000
#define WEBCAM_MODES                                                                               \
  "video/x-raw, format=YUY2, width=64, height=48, framerate={30/1, 60/1};"                         \
  "video/x-raw, format=YUY2, width=128, height=96, framerate=5/1"

static char *folder, *loopback_path;

G_DECLARE_FINAL_TYPE(MockDevice, mock_device, MOCK, DEVICE, GstDevice)
struct _MockDevice {
  GstDevice parent;
};
G_DEFINE_FINAL_TYPE(MockDevice, mock_device, GST_TYPE_DEVICE)

static GstElement *create_element(GstDevice *device, const char *name)
{
  if (gst_device_has_classes(device, "Sink"))
    return gst_element_factory_make_full("filesink", "location", loopback_path, NULL);
  return gst_element_factory_make_full("videotestsrc", "is-live", TRUE, NULL);
}

static void mock_device_class_init(MockDeviceClass *class)
{
  GST_DEVICE_CLASS(class)->create_element = create_element;
}

static void mock_device_init(MockDevice *self)
{
}

G_DECLARE_FINAL_TYPE(MockProvider, mock_provider, MOCK, PROVIDER, GstDeviceProvider)
struct _MockProvider {
  GstDeviceProvider parent;
};
G_DEFINE_FINAL_TYPE(MockProvider, mock_provider, GST_TYPE_DEVICE_PROVIDER)

static GList *append_device(GList *devices, const char *name, const char *class, const char *modes)
{
  g_autoptr(GstCaps) caps = gst_caps_from_string(modes);
  return g_list_append(devices, g_object_new(mock_device_get_type(), "display-name", name,
                                             "device-class", class, "caps", caps, NULL));
}

static GList *probe(GstDeviceProvider *provider)
{
  GList *devices = append_device(NULL, "Mock Webcam", "Video/Source", WEBCAM_MODES);
  devices = append_device(devices, "Mock Webcam", "Video/Source", WEBCAM_MODES);
  return append_device(devices, "Mock Loopback", "Video/Sink", "video/x-raw");
}

static void mock_provider_class_init(MockProviderClass *class)
{
  GST_DEVICE_PROVIDER_CLASS(class)->probe = probe;
  gst_device_provider_class_set_static_metadata(GST_DEVICE_PROVIDER_CLASS(class), "Mock devices",
                                                "Source/Sink/Video", "For tests", "Pixweld");
}

static void mock_provider_init(MockProvider *self)
{
}

static goffset get_size(const char *path)
{
  GStatBuf status;
  return g_stat(path, &status) == 0 ? status.st_size : 0;
}

static void test_names(void)
{
  g_auto(GStrv) names = pxw_camera_list();
  g_assert_true(g_strv_contains((const char *const *)names, "Mock Webcam"));
  g_assert_true(g_strv_contains((const char *const *)names, "Mock Webcam (2)"));
  g_assert_false(g_strv_contains((const char *const *)names, "Mock Loopback"));
}

static void test_modes(void)
{
  static const struct {
    PxwSourceOptions wishes;
    int width, rate;
  } cases[] = {
      {{.width = 128, .height = 96}, 64, 30},
      {{.width = 128, .height = 96, .rate = {5, 1}}, 128, 5},
      {{.height = 48, .rate = {50, 1}}, 64, 60},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PxwSource) source =
        pxw_source_open("camera:mock web", &cases[i].wishes, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpint(pxw_source_get_info(source)->width, ==, cases[i].width);
    g_assert_cmpint(pxw_source_get_info(source)->rate.numerator, ==, cases[i].rate);
  }
}

static void test_unread_frames_are_dropped(void)
{
  const int n_frames = 20, frame_size = 16 * 16 * 4;
  g_autofree char *path = g_build_filename(folder, "captured", NULL);
  g_autofree char *text = g_strdup_printf(
      "gst:videotestsrc is-live=true num-buffers=%d ! video/x-raw,format=RGBx,width=16,height=16 "
      "! tee name=both ! filesink location=\"%s\" buffer-mode=unbuffered async=false both.",
      n_frames, path);
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwSource) source = pxw_source_open(text, NULL, NULL, &error);
  g_assert_no_error(error);
  while (get_size(path) < (goffset)n_frames * frame_size)
    g_usleep(POLL_MICROSECONDS);

  int count = 0;
  for (PxwSample *sample; (sample = pxw_source_read(source, NULL, &error)); pxw_sample_free(sample))
    g_assert_cmpint(sample->index, ==, count++);
  g_assert_no_error(error);
  /* One, unless a thread was held up while it handed a frame on. */
  g_assert_cmpint(count, >=, 1);
  g_assert_cmpint(count, <=, 5);
  g_remove(path);
}

static void test_loopback(void)
{
  static guint8 pixels[64 * 48 * 3 / 2];
  const PxwSinkOptions options = {.image = {.width = 64, .height = 48}, .rate = {30, 1}};
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwSink) sink = pxw_sink_open("camera:mock loopback", &options, &error);
  g_assert_no_error(error);

  const PxwFrame frame = {
      .format = *pxw_sink_get_format(sink),
      .width = 64,
      .height = 48,
      .planes = {pixels, pixels, pixels},
      .strides = {64, 32, 32},
  };
  g_autoptr(PxwSample) sample =
      pxw_sample_new_at_rate(pxw_picture_wrap(&frame, NULL, NULL), 0, options.rate);
  g_assert_true(pxw_sink_write(sink, sample, NULL, &error));
  g_assert_true(pxw_sink_finish(sink, TRUE, NULL, &error));
  g_assert_cmpint(get_size(loopback_path), ==, sizeof pixels);
  g_remove(loopback_path);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  folder = g_dir_make_tmp("pixweld-live-XXXXXX", NULL);
  loopback_path = g_build_filename(folder, "loopback", NULL);
  g_setenv("PIPEWIRE_RUNTIME_DIR", folder, TRUE); /* away from the user's own server */
  g_setenv("XDG_RUNTIME_DIR", folder, TRUE);
  gst_init(NULL, NULL);
  gst_device_provider_register(NULL, "mock", GST_RANK_PRIMARY, mock_provider_get_type());

  g_test_add_func("/live/names", test_names);
  g_test_add_func("/live/modes", test_modes);
  g_test_add_func("/live/unread-frames-are-dropped", test_unread_frames_are_dropped);
  g_test_add_func("/live/loopback", test_loopback);
  int status = g_test_run();
  g_rmdir(folder);
  g_free(loopback_path);
  g_free(folder);
  return status;
}
