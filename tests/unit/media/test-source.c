/* Reading, seeking and naming sources. */
#include <glib/gstdio.h>

#include "media/path.h"
#include "media/source.h"

#define N_FRAMES 100
#define FRAME_TIME (PXW_SECOND / 25)
#define H264 "-c:v libx264 -qp 1 -bf 2 "
#define SOUND "-f lavfi -i sine "

static void test_classify(void)
{
  static const struct {
    const char *text;
    PxwOrigin origin;
  } cases[] = {
      {"camera", PXW_ORIGIN_CAMERA},
      {"camera:HD", PXW_ORIGIN_CAMERA},
      {"./camera", PXW_ORIGIN_FILE},
      {"camera.png", PXW_ORIGIN_FILE},
      {"test:ball", PXW_ORIGIN_TEST},
      {"test.mp4", PXW_ORIGIN_FILE},
      {"gst:a ! b", PXW_ORIGIN_PIPELINE},
      {"gst", PXW_ORIGIN_FILE},
      {"-", PXW_ORIGIN_STDIN},
      {"-x.png", PXW_ORIGIN_FILE},
      {"rtsp://host/a", PXW_ORIGIN_URI},
      {"take:1.mp4", PXW_ORIGIN_FILE},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    g_assert_cmpint(pxw_source_classify(cases[i].text), ==, cases[i].origin);
}

static void test_sequence_patterns(void)
{
  g_autoptr(PxwSequence) sequence = pxw_sequence_parse("%d/100%%_%04d.png");
  g_autofree char *path = pxw_sequence_get_path(sequence, 12);
  g_assert_cmpstr(path, ==, "%d/100%_0012.png");

  g_assert_null(pxw_sequence_parse("100%20 done.png"));
  g_assert_null(pxw_sequence_parse("%s%n.png"));
  g_assert_null(pxw_sequence_parse("a%%d.png"));
}

/* Frame N has the luma 20 + 2N. */
static char *make_video(const char *folder, const char *name, const char *options)
{
  char *path = g_build_filename(folder, name, NULL);
  g_autofree char *quoted = g_shell_quote(path);
  g_autofree char *command = g_strdup_printf(
      "ffmpeg -v error -nostdin -f lavfi -i nullsrc=s=64x48:r=25,format=yuv420p,geq=20+2*N:128:128 "
      "%s -t %d %s",
      options, N_FRAMES / 25, quoted);
  int status = -1;
  g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
  g_assert_cmpint(status, ==, 0);
  return path;
}

static void assert_next_frame(PxwSource *source, int index)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwSample) sample = pxw_source_read(source, NULL, &error);
  g_assert_no_error(error);
  g_assert_nonnull(sample);

  const guint8 *luma = pxw_picture_get_frame(sample->picture)->planes[0];
  g_assert_cmpint(luma[0], ==, 20 + 2 * index);
  g_assert_cmpint(sample->index, ==, index);
  g_assert_cmpint(ABS(sample->time - index * FRAME_TIME), <, PXW_SECOND / 1000);
}

static void test_seek(gconstpointer name)
{
  static const int targets[] = {50, 0, 97, 13, 12, 1, 71};
  g_autoptr(GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path =
      make_video(folder, name, g_str_has_suffix(name, ".y4m") ? "" : H264 "-g 12");
  g_autoptr(PxwSource) source = pxw_source_open(path, NULL, NULL, &error);
  g_assert_no_error(error);

  for (int i = 0; i < N_FRAMES; i++)
    assert_next_frame(source, i);
  g_assert_null(pxw_source_read(source, NULL, &error));
  g_assert_no_error(error);

  for (guint i = 0; i < G_N_ELEMENTS(targets); i++) {
    gint64 time = targets[i] > 0 ? targets[i] * FRAME_TIME + FRAME_TIME / 2 : 0;
    pxw_source_seek(source, time, NULL, &error);
    g_assert_no_error(error);
    assert_next_frame(source, targets[i]);
    assert_next_frame(source, targets[i] + 1);
  }
  g_assert_true(pxw_source_seek(source, 10 * PXW_SECOND, NULL, NULL));
  assert_next_frame(source, N_FRAMES - 1);

  g_unlink(path);
  g_rmdir(folder);
}

/* The sound starts before the first frame, whose timestamp is therefore above 0. */
static void test_seek_to_the_end_with_sound(gconstpointer options)
{
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = make_video(folder, "a.mkv", options);
  g_autoptr(PxwSource) source = pxw_source_open(path, NULL, NULL, NULL);
  for (gint64 time = pxw_source_get_info(source)->duration - 1; time > (N_FRAMES - 1) * FRAME_TIME;
       time -= FRAME_TIME / 4) {
    g_assert_true(pxw_source_seek(source, time, NULL, NULL));
    assert_next_frame(source, N_FRAMES - 1);
  }
  g_unlink(path);
  g_rmdir(folder);
}

static gpointer cancel_soon(gpointer cancellable)
{
  g_usleep(G_USEC_PER_SEC / 10);
  g_cancellable_cancel(cancellable);
  return NULL;
}

static void test_cancel_silent_source(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  GThread *thread = g_thread_new(NULL, cancel_soon, cancellable);

  g_assert_null(pxw_source_open("gst:videotestsrc is-live=true ! valve drop=true", NULL,
                                cancellable, &error));
  g_assert_error(error, PXW_ERROR, PXW_ERROR_CANCELED);
  g_thread_join(thread);
}

static void test_picture_outlives_source(void)
{
  PxwSourceOptions options = {.width = 33, .height = 7};
  PxwSource *source = pxw_source_open("test:red", &options, NULL, NULL);
  g_assert_true(pxw_source_get_info(source)->endless);
  g_autoptr(PxwSample) sample = pxw_source_read(source, NULL, NULL);
  pxw_source_free(source);

  const PxwFrame *frame = pxw_picture_get_frame(sample->picture);
  g_assert_cmpint(frame->width, ==, 33);
  g_assert_cmpmem((const guint8 *)frame->planes[0] + 6 * frame->strides[0], 3, "\xff\0\0", 3);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/source/classify", test_classify);
  g_test_add_func("/source/sequence-patterns", test_sequence_patterns);
  g_test_add_data_func("/source/seek/mp4", "a.mp4", test_seek);
  g_test_add_data_func("/source/seek/mkv", "a.mkv", test_seek);
  g_test_add_data_func("/source/seek/ts", "a.ts", test_seek);
  g_test_add_data_func("/source/seek/y4m", "a.y4m", test_seek);
  g_test_add_data_func("/source/seek-to-the-end/one-key-frame", SOUND H264,
                       test_seek_to_the_end_with_sound);
  g_test_add_data_func("/source/seek-to-the-end/many-key-frames", SOUND H264 "-g 12 -c:a aac",
                       test_seek_to_the_end_with_sound);
  g_test_add_func("/source/cancel-silent-source", test_cancel_silent_source);
  g_test_add_func("/source/picture-outlives-source", test_picture_outlives_source);
  return g_test_run();
}
