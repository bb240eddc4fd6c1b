/* A preview of live sources, and recording while previewing. */
#include <string.h>

#include "graph/error.h"
#include "media/source.h"
#include "preview-fixture.h"

#define WHITE "videotestsrc is-live=true pattern=white ! video/x-raw,format=I420,width=64,height=48"

static gboolean reports(const PreviewFixture *f, const char *text)
{
  return f->error && strstr(f->error->message, text);
}

static void test_outage(PreviewFixture *f, gconstpointer data)
{
  preview_fixture_load(f, "src = input()");
  pxw_preview_set_source(f->preview, NULL, "gst:" WHITE " ! identity error-after=10");
  WAIT_FOR(preview_fixture_get_level(f) == 255);
  WAIT_FOR(reports(f, "reconnecting"));
  gint64 frame = f->status.frame;
  WAIT_FOR(!f->error && f->status.frame > frame);
  g_assert_true(f->status.playing);
}

static void test_source_that_comes_later(PreviewFixture *f, gconstpointer data)
{
  g_autofree char *path = g_build_filename(f->folder, "frame.raw", NULL);
  g_autofree char *source = g_strdup_printf(
      "gst:filesrc location=\"%s\" ! rawvideoparse format=i420 width=64 height=48", path);
  preview_fixture_load(f, "src = input()");
  pxw_preview_set_source(f->preview, NULL, source);
  WAIT_FOR(reports(f, "Cannot read"));

  g_autofree char *frame = g_strnfill(64 * 48 * 3 / 2, (char)128);
  g_assert_true(g_file_set_contents(path, frame, -1, NULL));
  WAIT_FOR(!f->error && f->image);
}

static void test_mode(PreviewFixture *f, gconstpointer data)
{
  preview_fixture_load(f, "src = input(\"test\", width=64, height=48)");
  WAIT_FOR(f->image && f->image->width == 64);
  preview_fixture_load(f, "src = input(\"test\", width=32, height=48)");
  WAIT_FOR(f->image->width == 32);
}

/* Each frame must be one of the clip's, exactly. Returns their number. */
static int check_recording(const char *path)
{
  g_autoptr(PxwSource) source = pxw_source_open(path, NULL, NULL, NULL);
  g_assert_nonnull(source);
  g_assert_cmpint(pxw_source_get_info(source)->width, ==, 64);
  g_assert_cmpint(pxw_source_get_info(source)->rate.numerator, ==, CLIP_RATE);
  g_assert_cmpint(pxw_source_get_info(source)->pixel_aspect.numerator, ==, 2);

  for (int count = 0;; count++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PxwSample) sample = pxw_source_read(source, NULL, &error);
    g_assert_no_error(error);
    if (!sample)
      return count;
    const guint8 *luma = pxw_picture_get_frame(sample->picture)->planes[0];
    int frame = 0;
    while (frame < CLIP_FRAMES && preview_fixture_clip_luma(frame) != *luma)
      frame++;
    g_assert_cmpint(frame, <, CLIP_FRAMES);
  }
}

static void test_recording(PreviewFixture *f, gconstpointer data)
{
  g_autofree char *path = g_build_filename(f->folder, "take.y4m", NULL);
  preview_fixture_load(f, "src = input(\"clip.y4m\")");
  pxw_preview_start_recording(f->preview, path);
  WAIT_FOR(f->status.recorded > 2.0 * CLIP_FRAMES / CLIP_RATE); /* so the clip has looped */
  g_assert_true(f->status.recording);
  g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));

  pxw_preview_stop_recording(f->preview);
  WAIT_FOR(f->n_recordings == 1);
  g_assert_no_error(f->recording_error);
  g_assert_false(f->status.recording);
  g_assert_cmpint(check_recording(path), >, 1);
}

static void test_recording_errors(PreviewFixture *f, gconstpointer data)
{
  static const struct {
    const char *name, *message;
  } cases[] = {
      {"clip.y4m", "also an input"},
      {"absent/take.y4m", "no folder"},
      {"take.txt", "no known format"},
  };
  preview_fixture_load(f, "src = input(\"clip.y4m\")");
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_build_filename(f->folder, cases[i].name, NULL);
    pxw_preview_start_recording(f->preview, path);
    WAIT_FOR(f->n_recordings > i);
    g_assert_nonnull(f->recording_error);
    g_assert_nonnull(strstr(f->recording_error->message, cases[i].message));
  }
}

static void test_no_recording_without_trust(PreviewFixture *f, gconstpointer data)
{
  g_autofree char *path = g_build_filename(f->folder, "take.y4m", NULL);
  preview_fixture_load(f, "src = input(\"gst:" WHITE "\")");
  pxw_preview_start_recording(f->preview, path);
  WAIT_FOR(g_error_matches(f->error, PXW_ERROR, PXW_ERROR_UNTRUSTED));
  pxw_preview_stop_recording(f->preview);
  WAIT_FOR(f->n_recordings == 1);
  g_assert_error(f->recording_error, PXW_ERROR, PXW_ERROR_FILE);
  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  preview_fixture_add_test("/preview/live/outage", test_outage);
  preview_fixture_add_test("/preview/live/source-that-comes-later", test_source_that_comes_later);
  preview_fixture_add_test("/preview/live/mode", test_mode);
  preview_fixture_add_test("/preview/recording/exact", test_recording);
  preview_fixture_add_test("/preview/recording/errors", test_recording_errors);
  preview_fixture_add_test("/preview/recording/needs-a-picture", test_no_recording_without_trust);
  return g_test_run();
}
