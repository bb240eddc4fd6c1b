/* Which frame each input shows at each tick. */
#include <glib/gstdio.h>

#include "player/feed.h"

static PxwSource *open_contents(const GString *contents)
{
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
  g_assert_true(g_file_set_contents(path, contents->str, (gssize)contents->len, NULL));
  PxwSource *source = pxw_source_open(path, NULL, NULL, NULL);
  g_assert_nonnull(source);
  g_unlink(path);
  return source;
}

/* A video of one pixel, whose luma is the next of `letters` in each frame. */
static PxwSource *open_video(const char *letters, int rate)
{
  g_autoptr(GString) contents = g_string_new(NULL);
  g_string_printf(contents, "YUV4MPEG2 W1 H1 F%d:1 Cmono\n", rate);
  for (const char *letter = letters; *letter; letter++)
    g_string_append_printf(contents, "FRAME\n%c", *letter);
  return open_contents(contents);
}

static PxwSource *open_still(char letter)
{
  g_autoptr(GString) contents = g_string_new("P5\n1 1\n255\n");
  g_string_append_c(contents, letter);
  return open_contents(contents);
}

/* Reads a word for each tick, with a letter for each input; "." is the end. */
static void assert_ticks(PxwFeed *feed, const char *expected)
{
  g_auto(GStrv) words = g_strsplit(expected, " ", -1);
  for (char **word = words; *word; word++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PxwTick) tick = pxw_feed_next(feed, NULL, &error);
    g_autoptr(GString) seen = g_string_new(tick ? "" : ".");
    g_assert_no_error(error);
    for (guint i = 0; tick && i < tick->n_pictures; i++)
      g_string_append_c(seen, *(const char *)pxw_picture_get_frame(tick->pictures[i])->planes[0]);
    g_assert_cmpstr(seen->str, ==, *word);
  }
}

static void test_rates_and_lengths(void)
{
  g_autoptr(PxwSource) main = open_video("abcdefg", 30);
  g_autoptr(PxwSource) slow = open_video("01", 15);
  g_autoptr(PxwSource) fast = open_video("ABCDE", 60);
  g_autoptr(PxwFeed) feed = pxw_feed_new((PxwRatio){0});

  pxw_feed_set_inputs(feed, (PxwFeedInput[]){{main, TRUE}, {slow, FALSE}, {fast, TRUE}}, 3);
  assert_ticks(feed, "a0A b0C c1E d1B e1D f1A g1C .");
  g_assert_true(pxw_feed_seek(feed, PXW_SECOND / 10, NULL, NULL));
  assert_ticks(feed, "d1B e1D");
  g_assert_true(pxw_feed_seek(feed, 0, NULL, NULL));
  assert_ticks(feed, "a0A b0C");
}

static void test_still_main_input(void)
{
  g_autoptr(PxwSource) still = open_still('s');
  g_autoptr(PxwSource) video = open_video("abc", 12);
  g_autoptr(PxwFeed) feed = pxw_feed_new((PxwRatio){0});

  pxw_feed_set_inputs(feed, (PxwFeedInput[]){{still, TRUE}, {video, FALSE}}, 2);
  g_assert_true(pxw_feed_get_clock(feed) == video);
  g_assert_cmpint(pxw_feed_get_rate(feed).numerator, ==, 12);
  assert_ticks(feed, "sa sb sc .");
}

static void test_no_clock(void)
{
  g_autoptr(PxwFeed) feed = pxw_feed_new((PxwRatio){30000, 1001});

  g_assert_true(pxw_feed_seek(feed, 1001 * PXW_SECOND, NULL, NULL));
  g_autoptr(PxwTick) tick = pxw_feed_next(feed, NULL, NULL);
  g_assert_cmpint(tick->index, ==, 30000);
  g_assert_cmpint(tick->time, ==, 1001 * PXW_SECOND);
}

static void test_new_input_catches_up(void)
{
  g_autoptr(PxwSource) main = open_video("abcd", 10);
  g_autoptr(PxwSource) other = open_video("0123", 10);
  g_autoptr(PxwFeed) feed = pxw_feed_new((PxwRatio){0});
  PxwFeedInput inputs[] = {{main, FALSE}, {other, FALSE}};

  pxw_feed_set_inputs(feed, inputs, 1);
  assert_ticks(feed, "a b");
  pxw_feed_set_inputs(feed, inputs, 2);
  assert_ticks(feed, "c2 d3 .");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/feed/rates-and-lengths", test_rates_and_lengths);
  g_test_add_func("/feed/still-main-input", test_still_main_input);
  g_test_add_func("/feed/no-clock", test_no_clock);
  g_test_add_func("/feed/new-input-catches-up", test_new_input_catches_up);
  return g_test_run();
}
