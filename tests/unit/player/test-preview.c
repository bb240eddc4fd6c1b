/* The live preview, driven as the editor drives it. */
#include "display/display.h"
#include "graph/error.h"
#include "media/source.h"
#include "player/job.h"
#include "preview-fixture.h"

/* One gray frame, and the next in an hour. */
#define STALLED_SOURCE                                                                             \
  "gst:videotestsrc is-live=true pattern=solid-color foreground-color=0xff646464 ! "               \
  "video/x-raw,format=RGBx,width=64,height=48,framerate=1/3600"

static int level(const PreviewFixture *f)
{
  return preview_fixture_get_level(f);
}

static gboolean shows_frame(const PreviewFixture *f, int frame)
{
  return f->status.frame == frame && level(f) == preview_fixture_clip_level(frame);
}

static void load_gain(PreviewFixture *f, const char *source, const char *amount)
{
  g_autofree char *statements = g_strdup_printf("src = input(source=\"%s\")\n"
                                                "lit = gain(src, amount=%s)\n"
                                                "out = output(lit)",
                                                source, amount);
  preview_fixture_load(f, statements);
}

static gboolean set_flag(gpointer data)
{
  *(gboolean *)data = TRUE;
  return G_SOURCE_REMOVE;
}

/* Gives the preview a chance to do what it should not. A busy machine can only hide a fault. */
static void linger(void)
{
  gboolean over = FALSE;
  g_timeout_add(300, set_flag, &over);
  WAIT_FOR(over);
}

static void test_still(PreviewFixture *f, gconstpointer data)
{
  load_gain(f, "still.ppm", "2");
  WAIT_FOR(f->status.tier == PXW_PREVIEW_TIER_FUSED);
  g_assert_cmpint(level(f), ==, 2 * STILL_LEVEL);
  g_assert_false(f->status.moving || f->status.building || f->status.opening);
  g_assert_cmpuint(pxw_compiled_get_kernels(f->compiled)->len, ==, 1);
  g_assert_cmpuint(f->status.n_kernels, ==, 1);

  linger();
  guint n_pictures = f->n_pictures;
  linger();
  g_assert_cmpuint(f->n_pictures, ==, n_pictures);

  /* A drag: only its last value has to show, and no value needs a build. */
  for (int step = 1; step <= 50; step++) {
    g_autofree char *amount = g_strdup_printf("%d / 100", step);
    load_gain(f, "still.ppm", amount);
    g_main_context_iteration(NULL, FALSE);
    g_assert_false(f->status.building);
  }
  WAIT_FOR(level(f) == STILL_LEVEL / 2);
  g_assert_cmpint(f->status.tier, ==, PXW_PREVIEW_TIER_FUSED);

  pxw_preview_set_fusing(f->preview, FALSE);
  WAIT_FOR(f->status.tier == PXW_PREVIEW_TIER_UNFUSED);
  g_assert_cmpint(level(f), ==, STILL_LEVEL / 2);
  g_assert_false(f->status.building);
  g_assert_cmpuint(pxw_compiled_get_kernels(f->compiled)->len, ==, 3);
  g_assert_cmpuint(f->status.n_kernels, ==, 3);
  WAIT_FOR(f->status.bandwidth > 0);

  pxw_preview_set_node(f->preview, "src");
  WAIT_FOR(level(f) == STILL_LEVEL);
  pxw_preview_set_node(f->preview, "deleted");
  WAIT_FOR(level(f) == STILL_LEVEL / 2);
}

static void test_turned_pixels(PreviewFixture *f, gconstpointer data)
{
  preview_fixture_load(f, "src = input(source=\"clip.y4m\")\nout = rotate(src, turns=1)\n");
  WAIT_FOR(f->image);
  g_assert_cmpfloat(f->image->pixel_aspect, ==, 0.5);
}

static void test_transport(PreviewFixture *f, gconstpointer data)
{
  pxw_preview_set_playing(f->preview, FALSE);
  load_gain(f, "clip.y4m", "1");
  WAIT_FOR(shows_frame(f, 0));
  g_assert_true(f->status.moving && f->status.seekable);
  g_assert_cmpfloat_with_epsilon(f->status.duration, (double)CLIP_FRAMES / CLIP_RATE, 1e-6);
  g_assert_cmpfloat(f->image->pixel_aspect, ==, 2);

  pxw_preview_seek(f->preview, 7.5 / CLIP_RATE);
  WAIT_FOR(shows_frame(f, 7));
  g_assert_cmpfloat_with_epsilon(f->status.position, 7.0 / CLIP_RATE, 1e-6);
  pxw_preview_seek(f->preview, 1e30);
  WAIT_FOR(shows_frame(f, CLIP_FRAMES - 1));
  pxw_preview_seek(f->preview, -1);
  WAIT_FOR(shows_frame(f, 0));

  guint n_rewinds = f->n_rewinds;
  pxw_preview_set_playing(f->preview, TRUE);
  WAIT_FOR(f->n_rewinds >= n_rewinds + 2 && f->status.frame_rate > 0);

  pxw_preview_set_looping(f->preview, FALSE);
  WAIT_FOR(!f->status.playing && shows_frame(f, CLIP_FRAMES - 1));
  n_rewinds = f->n_rewinds;
  pxw_preview_set_looping(f->preview, TRUE);
  pxw_preview_set_playing(f->preview, TRUE);
  WAIT_FOR(f->n_rewinds > n_rewinds);
  g_assert_no_error(f->error);
}

static void test_new_input_keeps_the_place(PreviewFixture *f, gconstpointer data)
{
  pxw_preview_set_playing(f->preview, FALSE);
  pxw_preview_seek(f->preview, 5.0 / CLIP_RATE);
  load_gain(f, "clip.y4m", "1");
  WAIT_FOR(shows_frame(f, 5));

  preview_fixture_load(f, "renamed = input(source=\"clip.y4m\")\n"
                          "unused = input(source=\"missing.png\")\n"
                          "second = input(source=\"still.ppm\")\n"
                          "out = output(second)");
  WAIT_FOR(level(f) == STILL_LEVEL);
  g_assert_cmpint(f->status.frame, ==, 5);
  g_assert_no_error(f->error);
}

static void test_time_plays_without_a_moving_source(PreviewFixture *f, gconstpointer data)
{
  load_gain(f, "still.ppm", "frame < 5 ? 1 : 2");
  WAIT_FOR(level(f) == 2 * STILL_LEVEL);
  g_assert_true(f->status.moving);
  g_assert_cmpfloat(f->status.duration, ==, 0);

  pxw_preview_set_playing(f->preview, FALSE);
  pxw_preview_seek(f->preview, 0.1);
  WAIT_FOR(f->status.frame == 3 && level(f) == STILL_LEVEL);
}

/* What a job writes for one frame of the graph on show. */
static PxwSample *run_job(const PreviewFixture *f, int frame)
{
  g_autofree char *path = g_build_filename(f->folder, "frame.png", NULL);
  g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_insert(targets, (gpointer) "out", path);
  PxwJobOptions options = {
      .graph = f->graph,
      .targets = targets,
      .first = frame,
      .end = frame + 1,
      .quality = PXW_DEFAULT_QUALITY,
  };
  PxwJobReport report;
  g_autoptr(GError) error = NULL;
  pxw_job_run(&options, NULL, &report, &error);
  g_assert_no_error(error);
  g_autoptr(PxwSource) written = pxw_source_open(path, NULL, NULL, &error);
  g_assert_no_error(error);
  return pxw_source_read(written, NULL, NULL);
}

static void test_same_pixels_as_a_job(PreviewFixture *f, gconstpointer data)
{
  pxw_preview_set_playing(f->preview, FALSE);
  pxw_preview_seek(f->preview, 3.5 / CLIP_RATE);
  preview_fixture_load(f, "src = input(source=\"clip.y4m\")\n"
                          "turned = transform(src, angle=10 + 100 * time)\n"
                          "lit = gain(turned, amount=1 + frame / 7)\n"
                          "out = output(lit)");
  /* The first frame may be drawn before the seek arrives. */
  WAIT_FOR(f->status.tier == PXW_PREVIEW_TIER_FUSED && f->status.frame == 3);
  g_autoptr(PxwSample) sample = run_job(f, 3);
  const PxwFrame *frame = pxw_picture_get_frame(sample->picture);
  g_assert_cmpint(frame->format.layout, ==, PXW_LAYOUT_RGBA8);
  g_assert_cmpint(frame->height, ==, f->image->height);
  for (gsize y = 0; y < (gsize)frame->height; y++)
    g_assert_cmpmem(f->image->pixels + y * f->image->stride, (gsize)f->image->width * 4,
                    (const guint8 *)frame->planes[0] + y * frame->strides[0],
                    (gsize)frame->width * 4);
}

static void test_errors_come_and_go(PreviewFixture *f, gconstpointer data)
{
  load_gain(f, "still.ppm", "2");
  WAIT_FOR(level(f) == 2 * STILL_LEVEL);

  load_gain(f, "still.ppm", "nonsense");
  WAIT_FOR(f->error);
  g_assert_error(f->error, PXW_ERROR, PXW_ERROR_GRAPH);
  g_assert_nonnull(strstr(f->error->message, "nonsense"));

  load_gain(f, "missing.png", "1");
  WAIT_FOR(g_error_matches(f->error, PXW_ERROR, PXW_ERROR_FILE));
  g_assert_nonnull(strstr(f->error->message, "missing.png"));
  g_assert_false(f->status.opening);
  g_assert_cmpint(level(f), ==, 2 * STILL_LEVEL);

  load_gain(f, "still.ppm", "1");
  WAIT_FOR(level(f) == STILL_LEVEL && !f->error);

  pxw_preview_set_device(f->preview, "no such device");
  WAIT_FOR(f->error);
  g_assert_nonnull(strstr(f->error->message, "no such device"));
  pxw_preview_set_device(f->preview, NULL);
  load_gain(f, "still.ppm", "2");
  WAIT_FOR(level(f) == 2 * STILL_LEVEL && !f->error);

  preview_fixture_load(f, "");
  WAIT_FOR(f->error);
  g_assert_nonnull(strstr(f->error->message, "no picture"));
}

static void test_trust(PreviewFixture *f, gconstpointer data)
{
  g_autofree char *trace = g_build_filename(f->folder, "trace", NULL);
  g_autofree char *source =
      g_strdup_printf("gst:videotestsrc pattern=white ! video/x-raw,format=RGBx,width=64,height=48"
                      " ! tee name=t ! queue ! filesink async=false location=%s t. ! queue",
                      trace);
  load_gain(f, source, "1");
  WAIT_FOR(f->error);
  g_assert_error(f->error, PXW_ERROR, PXW_ERROR_UNTRUSTED);

  /* What the user names needs no trust, and the graph's own source stays closed. */
  g_autofree char *still = g_build_filename(f->folder, "still.ppm", NULL);
  pxw_preview_set_source(f->preview, NULL, still);
  WAIT_FOR(level(f) == STILL_LEVEL && !f->error);
  g_assert_false(g_file_test(trace, G_FILE_TEST_EXISTS));

  pxw_preview_clear_sources(f->preview);
  pxw_preview_set_trusted(f->preview, TRUE);
  WAIT_FOR(level(f) == 255);
  g_assert_true(g_file_test(trace, G_FILE_TEST_EXISTS));
}

static void test_stalled_source(PreviewFixture *f, gconstpointer data)
{
  pxw_preview_set_source(f->preview, "src", STALLED_SOURCE);
  load_gain(f, "", "1");
  WAIT_FOR(level(f) == 100);
  load_gain(f, "", "2");
  WAIT_FOR(level(f) == 200);

  pxw_preview_clear_sources(f->preview);
  load_gain(f, "still.ppm", "0.5");
  WAIT_FOR(level(f) == STILL_LEVEL / 2 && !f->status.moving);
  g_assert_no_error(f->error);
}

static void test_held_pictures(PreviewFixture *f, gconstpointer data)
{
  g_autoptr(GPtrArray) held =
      g_ptr_array_new_with_free_func((GDestroyNotify)pxw_display_image_unref);
  load_gain(f, "clip.y4m", "1");
  while (held->len < PXW_DISPLAY_MAX_IMAGES) {
    WAIT_FOR(f->image);
    g_ptr_array_add(held, g_steal_pointer(&f->image));
  }
  linger();
  g_assert_null(f->image);
  g_ptr_array_set_size(held, 0);
  WAIT_FOR(f->image);
}

static void test_graph_that_only_measures(PreviewFixture *f, gconstpointer data)
{
  preview_fixture_load(f, "src = input(source=\"still.ppm\")\n"
                          "stats = statistics(src)\n"
                          "half = measure(stats.mean / 2)");
  WAIT_FOR(f->image || f->error);
  g_assert_no_error(f->error);
  g_assert_cmpint(level(f), ==, STILL_LEVEL);
}

static void seek_and_expect(PreviewFixture *f, int frame, int source_frame)
{
  pxw_preview_seek(f->preview, (frame + 0.5) / CLIP_RATE);
  WAIT_FOR(f->status.frame == frame);
  g_assert_cmpint(level(f), ==, preview_fixture_clip_level(source_frame));
}

static void load_delay(PreviewFixture *f, int frames)
{
  g_autofree char *text = g_strdup_printf(
      "src = input(source=\"clip.y4m\")\nlate = delay(src, src, frames=%d)", frames);
  preview_fixture_load(f, text);
}

static void test_seek_draws_the_lead_in(PreviewFixture *f, gconstpointer data)
{
  pxw_preview_set_playing(f->preview, FALSE);
  load_delay(f, 3);
  WAIT_FOR(shows_frame(f, 0));
  seek_and_expect(f, 9, 6);
  seek_and_expect(f, 5, 2);
  seek_and_expect(f, 2, 2);
  seek_and_expect(f, CLIP_FRAMES - 1, CLIP_FRAMES - 4);
  load_delay(f, 7);
  WAIT_FOR(level(f) == preview_fixture_clip_level(CLIP_FRAMES - 8));
}

static void test_seek_restarts_a_loop(PreviewFixture *f, gconstpointer data)
{
  pxw_preview_set_playing(f->preview, FALSE);
  preview_fixture_load(f, "src = input(source=\"clip.y4m\")\n"
                          "first = delay(first, initial=src)");
  WAIT_FOR(shows_frame(f, 0));
  seek_and_expect(f, 1, 1);
  seek_and_expect(f, 6, 6);
  seek_and_expect(f, 3, 3);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  preview_fixture_add_test("/preview/still", test_still);
  preview_fixture_add_test("/preview/transport", test_transport);
  preview_fixture_add_test("/preview/turned-pixels", test_turned_pixels);
  preview_fixture_add_test("/preview/new-input-keeps-the-place", test_new_input_keeps_the_place);
  preview_fixture_add_test("/preview/time-plays-without-a-moving-source",
                           test_time_plays_without_a_moving_source);
  preview_fixture_add_test("/preview/same-pixels-as-a-job", test_same_pixels_as_a_job);
  preview_fixture_add_test("/preview/errors-come-and-go", test_errors_come_and_go);
  preview_fixture_add_test("/preview/graph-that-only-measures", test_graph_that_only_measures);
  preview_fixture_add_test("/preview/seek-draws-the-lead-in", test_seek_draws_the_lead_in);
  preview_fixture_add_test("/preview/seek-restarts-a-loop", test_seek_restarts_a_loop);
  preview_fixture_add_test("/preview/trust", test_trust);
  preview_fixture_add_test("/preview/stalled-source", test_stalled_source);
  preview_fixture_add_test("/preview/held-pictures", test_held_pictures);
  return g_test_run();
}
