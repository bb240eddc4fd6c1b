/* The choice between hardware and software codecs, with software that poses as hardware. */
#include <glib/gstdio.h>
#include <gst/gst.h>

#include "engine/frame-pool.h"
#include "media/sink.h"

#define N_FRAMES 10
#define WIDTH 64
#define HEIGHT 48
#define DECODER "pretendh264dec"
#define ENCODER "nvh264enc"
#define BREAKS "identity error-after=1 ! "

typedef struct {
  const char *before;  /* elements that go first inside the mock */
  const char *setting; /* of PIXWELD_HARDWARE_CODECS */
  gboolean chosen;
} Case;

typedef struct {
  const char *kind, *takes, *gives, *inside;
} Mock;

/* Like NVIDIA's, the decoder calls full-range video limited. */
static const Mock decoder = {
    "Codec/Decoder/Video/Hardware",
    "video/x-h264,stream-format=avc,alignment=au",
    "video/x-raw",
    "avdec_h264 ! capssetter caps=video/x-raw,colorimetry=bt601",
};
static const Mock encoder = {
    "Codec/Encoder/Video/Hardware",
    "video/x-raw,format=NV12",
    "video/x-h264",
    "x264enc pass=quant quantizer=1 bframes=0 ! video/x-h264,stream-format=byte-stream",
};
static const Case *current;

static void add_template(GstElementClass *class, const char *name, GstPadDirection direction,
                         const char *text)
{
  g_autoptr(GstCaps) caps = gst_caps_from_string(text);
  gst_element_class_add_pad_template(class,
                                     gst_pad_template_new(name, direction, GST_PAD_ALWAYS, caps));
}

static void init_mock_class(gpointer class, gpointer data)
{
  const Mock *mock = data;
  gst_element_class_set_metadata(class, "Mock", mock->kind, mock->inside, "Pixweld");
  add_template(class, "sink", GST_PAD_SINK, mock->takes);
  add_template(class, "src", GST_PAD_SRC, mock->gives);
}

static void init_mock(GTypeInstance *instance, gpointer class)
{
  const char *inside = gst_element_class_get_metadata(class, GST_ELEMENT_METADATA_DESCRIPTION);
  g_autofree char *text = g_strconcat(current->before, inside, " ! identity", NULL);
  GstElement *bin = gst_parse_bin_from_description(text, TRUE, NULL);
  gst_bin_add((GstBin *)instance, bin);
  for (const char *const *name = (const char *const[]){"sink", "src", NULL}; *name; name++) {
    g_autoptr(GstPad) pad = gst_element_get_static_pad(bin, *name);
    gst_element_add_pad((GstElement *)instance, gst_ghost_pad_new(*name, pad));
  }
}

/* Without a rank, as the `va` plugin has its elements. Real hardware is taken out of the way. */
static void register_mocks(void)
{
  GList *real = gst_element_factory_list_get_elements(GST_ELEMENT_FACTORY_TYPE_ANY, GST_RANK_NONE);
  for (const GList *link = real; link; link = link->next)
    if (strstr(gst_element_factory_get_metadata(link->data, GST_ELEMENT_METADATA_KLASS),
               "Hardware"))
      gst_registry_remove_feature(gst_registry_get(), link->data);
  gst_plugin_feature_list_free(real);

  for (const Mock *const *mock = (const Mock *const[]){&decoder, &encoder, NULL}; *mock; mock++) {
    const char *name = *mock == &decoder ? DECODER : ENCODER;
    GTypeInfo info = {
        .class_size = sizeof(GstBinClass),
        .class_init = init_mock_class,
        .class_data = *mock,
        .instance_size = sizeof(GstBin),
        .instance_init = init_mock,
    };
    gst_element_register(NULL, name, GST_RANK_NONE,
                         g_type_register_static(GST_TYPE_BIN, name, &info, 0));
  }
}

static char *begin(const Case *test)
{
  current = test;
  g_setenv("PIXWELD_HARDWARE_CODECS", test->setting, TRUE);
  char *path = NULL;
  g_close(g_file_open_tmp("XXXXXX.mp4", &path, NULL), NULL);
  return path;
}

/* Frame N has the luma 20 + 2N. */
static void check_frames(PxwSource *source, gboolean full_range)
{
  g_autoptr(GError) error = NULL;
  for (int i = 0; i < N_FRAMES; i++) {
    g_autoptr(PxwSample) sample = pxw_source_read(source, NULL, &error);
    g_assert_no_error(error);
    const PxwFrame *frame = pxw_picture_get_frame(sample->picture);
    g_assert_cmpint(*(const guint8 *)frame->planes[0], ==, 20 + 2 * i);
    g_assert_cmpint(frame->format.full_range, ==, full_range);
  }
  g_assert_null(pxw_source_read(source, NULL, &error));
  g_assert_no_error(error);
}

static void test_decoder(gconstpointer test)
{
  g_autofree char *path = begin(test);
  g_autofree char *quoted = g_shell_quote(path);
  g_autofree char *command = g_strdup_printf(
      "ffmpeg -v error -nostdin -y -f lavfi -i nullsrc=s=64x48,format=yuvj420p,geq=20+2*N:128:128 "
      "-f lavfi -i sine=d=0.4 -frames:v %d -c:v libx264 -qp 1 -color_range pc %s",
      N_FRAMES, quoted);
  g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL));

  g_autoptr(GError) error = NULL;
  g_autoptr(PxwSource) source = pxw_source_open(path, NULL, NULL, &error);
  g_assert_no_error(error);
  const PxwSourceInfo *info = pxw_source_get_info(source);
  g_assert_cmpstr(info->decoder, ==, current->chosen ? DECODER : "avdec_h264");
  g_assert_cmpuint(info->sound.n_tracks, ==, 1);
  check_frames(source, TRUE);
  g_assert_true(pxw_source_seek(source, 0, NULL, NULL));
  check_frames(source, TRUE);
  g_unlink(path);
}

static void write_frames(PxwSink *sink, PxwRatio rate)
{
  const PxwFormat *format = pxw_sink_get_format(sink);
  PxwFramePool *pool = pxw_frame_pool_new(format, WIDTH, HEIGHT);
  for (int i = 0; i < N_FRAMES; i++) {
    g_autoptr(PxwSample) sample = pxw_sample_new_at_rate(pxw_frame_pool_take(pool, NULL), i, rate);
    const PxwFrame *frame = pxw_picture_get_frame(sample->picture);
    for (int plane = 0; plane < pxw_format_count_planes(format); plane++)
      memset(frame->planes[plane], plane == 0 ? 20 + 2 * i : 128,
             frame->strides[plane] * pxw_format_count_rows(format, plane, HEIGHT));
    g_assert_true(pxw_sink_write(sink, sample, NULL, NULL));
  }
  pxw_frame_pool_unref(pool);
  g_assert_true(pxw_sink_finish(sink, TRUE, NULL, NULL));
  g_assert_true(pxw_sink_commit(sink, NULL));
}

static void test_encoder(gconstpointer test)
{
  g_autofree char *path = begin(test);
  g_autoptr(GHashTable) inputs = g_hash_table_new(g_str_hash, g_str_equal);
  PxwSinkOptions options = {
      .image = {WIDTH, HEIGHT, .opaque = TRUE}, .rate = {25, 1}, .quality = 100, .inputs = inputs};
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwSink) sink = pxw_sink_open(path, &options, &error);
  g_assert_no_error(error);
  g_assert_cmpstr(pxw_sink_get_encoder(sink), ==, current->chosen ? ENCODER : "x264enc");
  write_frames(sink, options.rate);

  g_autoptr(PxwSource) source = pxw_source_open(path, NULL, NULL, &error);
  g_assert_no_error(error);
  check_frames(source, FALSE);
  g_unlink(path);
}

int main(int argc, char **argv)
{
  static const Case works = {"", "", TRUE}, off = {"", "0"}, breaks = {BREAKS, ""};
  static const Case decodes_less = {"capsfilter caps=video/x-h264,width=4096 ! ", ""};
  static const Case encodes_less = {"capsfilter caps=video/x-raw,width=4096 ! ", ""};

  g_test_init(&argc, &argv, NULL);
  gst_init(NULL, NULL);
  register_mocks();
  g_test_add_data_func("/hardware/decoder/is-used", &works, test_decoder);
  g_test_add_data_func("/hardware/decoder/turned-off", &off, test_decoder);
  g_test_add_data_func("/hardware/decoder/fails-to-start", &breaks, test_decoder);
  g_test_add_data_func("/hardware/decoder/refuses-the-size", &decodes_less, test_decoder);
  g_test_add_data_func("/hardware/encoder/is-used", &works, test_encoder);
  g_test_add_data_func("/hardware/encoder/turned-off", &off, test_encoder);
  g_test_add_data_func("/hardware/encoder/fails-to-start", &breaks, test_encoder);
  g_test_add_data_func("/hardware/encoder/refuses-the-size", &encodes_less, test_encoder);
  return g_test_run();
}
