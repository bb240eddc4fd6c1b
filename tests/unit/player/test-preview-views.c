/* Stepping, and the views beside a preview's main picture. */
#include "preview-fixture.h"

#include "player/preview-pace.h"

#include <math.h>

#define CHAIN                                                                                      \
  "src = input(source=\"clip.y4m\")\n"                                                             \
  "dim = gain(src, amount=0.5)\n"                                                                  \
  "out = output(dim)\n"
#define ONE_STEP (1 / 255.0)

static void show_frame(PreviewFixture *f, const char *statements, int frame)
{
  pxw_preview_set_playing(f->preview, FALSE);
  preview_fixture_load(f, statements);
  WAIT_FOR(f->image);
  pxw_preview_seek_frame(f->preview, frame);
  WAIT_FOR(f->status.frame == frame);
}

static int get_level(const PxwPixels *pixels)
{
  return pixels ? *(const guint8 *)g_bytes_get_data(pixels->bytes, NULL) : -1;
}

static gboolean is_near(int level, double expected)
{
  return fabs(level - expected) <= 1;
}

static const PxwProbeValue *get_value(const PreviewFixture *f, guint index)
{
  return &g_array_index(f->probe->values, PxwProbeValue, index);
}

static void test_steps(PreviewFixture *f, gconstpointer data)
{
  show_frame(f, "src = input(source=\"clip.y4m\")", 4);
  g_assert_cmpint(preview_fixture_get_level(f), ==, preview_fixture_clip_level(4));
  g_assert_cmpint(f->status.n_frames, ==, CLIP_FRAMES);
  g_assert_cmpfloat(f->status.clock_rate, ==, CLIP_RATE);

  for (int i = 0; i < 3; i++)
    pxw_preview_step(f->preview, 1);
  WAIT_FOR(f->status.frame == 7);
  pxw_preview_step(f->preview, 100);
  WAIT_FOR(f->status.frame == CLIP_FRAMES - 1);
  pxw_preview_step(f->preview, -1);
  WAIT_FOR(f->status.frame == CLIP_FRAMES - 2);
  g_assert_cmpint(preview_fixture_get_level(f), ==, preview_fixture_clip_level(CLIP_FRAMES - 2));
}

static void test_second_picture(PreviewFixture *f, gconstpointer data)
{
  show_frame(f, CHAIN "other = input(source=\"still.ppm\")", 5);
  pxw_preview_set_second_node(f->preview, "src");
  WAIT_FOR(get_level(f->second) == preview_fixture_clip_level(5));
  g_assert_true(is_near(preview_fixture_get_level(f), preview_fixture_clip_level(5) / 2.0));

  pxw_preview_set_second_node(f->preview, "other");
  WAIT_FOR(get_level(f->second) == STILL_LEVEL);
  pxw_preview_set_second_node(f->preview, "missing");
  WAIT_FOR(!f->second);
  g_assert_no_error(f->error);
}

static void test_probe_and_scope(PreviewFixture *f, gconstpointer data)
{
  show_frame(f, CHAIN "aside = gain(src)", 6);
  pxw_preview_set_probe(f->preview, 63, 47);
  WAIT_FOR(f->probe);
  double level = preview_fixture_clip_level(6) / 255.0;
  g_assert_cmpuint(f->probe->values->len, ==, 3);
  g_assert_cmpstr(get_value(f, 0)->node, ==, "src");
  g_assert_cmpfloat_with_epsilon(get_value(f, 0)->rgba[1], level, ONE_STEP);
  g_assert_cmpstr(get_value(f, 1)->node, ==, "dim");
  g_assert_cmpfloat(get_value(f, 1)->rgba[1], ==, get_value(f, 0)->rgba[1] / 2);
  g_assert_true(get_value(f, 2)->inside);
  pxw_preview_set_probe(f->preview, 64, 47);
  WAIT_FOR(f->probe->x == 64);
  g_assert_false(get_value(f, 2)->inside);

  pxw_preview_set_scope(f->preview, "invert");
  WAIT_FOR(is_near(get_level(f->scope), 255 - level * 255 / 2));
  pxw_preview_step(f->preview, 3);
  WAIT_FOR(is_near(get_level(f->scope), 255 - preview_fixture_clip_level(9) / 2.0));
  pxw_preview_set_scope(f->preview, "no_such_node");
  WAIT_FOR(!f->scope);
}

static void test_thumbnails(PreviewFixture *f, gconstpointer data)
{
  pxw_preview_set_thumbnails(f->preview, TRUE);
  show_frame(f, CHAIN "loose = gain()\nclosed = input(source=\"still.ppm\")\nup = gain(dim, 2)", 3);
  WAIT_FOR(f->thumbnails &&
           get_level(g_hash_table_lookup(f->thumbnails, "up")) == preview_fixture_clip_level(3));
  g_assert_cmpuint(g_hash_table_size(f->thumbnails), ==, 4);
  g_assert_true(is_near(get_level(g_hash_table_lookup(f->thumbnails, "dim")),
                        preview_fixture_clip_level(3) / 2.0));
  WAIT_FOR(f->status.tier == PXW_PREVIEW_TIER_FUSED);
  g_assert_cmpuint(pxw_compiled_get_kernels(f->compiled)->len, ==, 1);
}

static void test_thumbnails_are_small(PreviewFixture *f, gconstpointer data)
{
  enum {
    WIDTH = 768,
    HEIGHT = 6
  };
  g_autoptr(GString) file = g_string_new(NULL);
  g_string_printf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
  for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
    g_string_append_c(file, (char)(i / 3 % WIDTH / 4));
  g_autofree char *path = g_build_filename(f->folder, "ramp.ppm", NULL);
  g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));

  pxw_preview_set_thumbnails(f->preview, TRUE);
  preview_fixture_load(f, "src = input(source=\"ramp.ppm\")");
  WAIT_FOR(f->thumbnails);
  const PxwPixels *small = g_hash_table_lookup(f->thumbnails, "src");
  g_assert_cmpint(small->width, ==, WIDTH / 4);
  g_assert_cmpint(small->height, ==, 2);
  const guint8(*pixels)[4] = g_bytes_get_data(small->bytes, NULL);
  for (int i = 0; i < small->width * small->height; i++) {
    g_assert_cmpint(pixels[i][0], ==, i % small->width);
    g_assert_cmpint(pixels[i][3], ==, 255);
  }
}

static void take_snapshot(PreviewFixture *f, const char *name)
{
  g_autofree char *path = g_build_filename(f->folder, name, NULL);
  guint before = f->n_snapshots;
  pxw_preview_take_snapshot(f->preview, path);
  WAIT_FOR(f->n_snapshots > before);
}

/* Only the render thread's engine knows the earlier frames. */
static void test_snapshot_of_a_delay(PreviewFixture *f, gconstpointer data)
{
  take_snapshot(f, "early.png");
  g_assert_nonnull(f->snapshot_error);

  show_frame(f, "src = input(source=\"clip.y4m\")\nlate = delay(src, frames=2)", 8);
  WAIT_FOR(preview_fixture_get_level(f) == preview_fixture_clip_level(6));
  pxw_preview_set_probe(f->preview, 1, 1);
  WAIT_FOR(f->probe && is_near(preview_fixture_clip_level(6), get_value(f, 1)->rgba[0] * 255));
  take_snapshot(f, "missing/shot.png");
  g_assert_nonnull(f->snapshot_error);
  take_snapshot(f, "shot.png");
  g_assert_no_error(f->snapshot_error);

  guint before = f->n_pictures;
  preview_fixture_load(f, "shot = input(source=\"shot.png\")");
  WAIT_FOR(f->n_pictures > before && !f->status.moving && f->status.frame == 0);
  g_assert_cmpint(f->image->width, ==, 64);
  g_assert_cmpint(preview_fixture_get_level(f), ==, preview_fixture_clip_level(6));
}

static void test_snapshot_spares_a_sequence(PreviewFixture *f, gconstpointer data)
{
  preview_fixture_load(f, "src = input(source=\"still.ppm\")");
  WAIT_FOR(f->image);
  take_snapshot(f, "shot1.png");
  g_assert_no_error(f->snapshot_error);

  preview_fixture_load(f, "src = input(source=\"shot%d.png\")\ndim = gain(src, amount=0.5)");
  WAIT_FOR(preview_fixture_get_level(f) == STILL_LEVEL / 2);
  take_snapshot(f, "shot1.png");
  g_assert_error(f->snapshot_error, PXW_ERROR, PXW_ERROR_USAGE);
}

static void note_run(PxwPace *pace, int count, double load)
{
  for (int i = 0; i < count; i++)
    pxw_pace_note(pace, pxw_pace_get_reduction(pace, 3840, 2160, TRUE), load, TRUE);
}

static void test_pace(void)
{
  PxwPace pace = {0};
  note_run(&pace, 1, 9);
  note_run(&pace, 1, 0.9);
  note_run(&pace, 1, 9);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 3840, 2160, TRUE), ==, 1);
  note_run(&pace, 1, 9);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 3840, 2160, TRUE), ==, 2);
  note_run(&pace, 20, 9);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 3840, 2160, TRUE), ==, 8);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 640, 480, TRUE), ==, 2);

  note_run(&pace, 200, 0.8);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 3840, 2160, TRUE), ==, 8);
  note_run(&pace, 60, 0.1);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 3840, 2160, TRUE), ==, 4);
  pxw_pace_note(&pace, 1, 5, TRUE);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 3840, 2160, TRUE), ==, 4);
  pxw_pace_note(&pace, 1, 0.9, TRUE);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 3840, 2160, FALSE), ==, 4);
  g_assert_cmpint(pxw_pace_get_reduction(&pace, 3840, 2160, TRUE), ==, 1);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/preview/pace", test_pace);
  preview_fixture_add_test("/preview/steps", test_steps);
  preview_fixture_add_test("/preview/second-picture", test_second_picture);
  preview_fixture_add_test("/preview/probe-and-scope", test_probe_and_scope);
  preview_fixture_add_test("/preview/thumbnails", test_thumbnails);
  preview_fixture_add_test("/preview/thumbnails-are-small", test_thumbnails_are_small);
  preview_fixture_add_test("/preview/snapshot-of-a-delay", test_snapshot_of_a_delay);
  preview_fixture_add_test("/preview/snapshot-spares-a-sequence", test_snapshot_spares_a_sequence);
  return g_test_run();
}
