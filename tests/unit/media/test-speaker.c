/* The speaker, playing into a fake sink. */
#include <glib/gstdio.h>
#include <gst/gst.h>

#include "media/speaker.h"

#define POLL (20 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  GstElement *sink;
  PxwSpeaker *speaker;
  int first, last; /* atomic: the second that the first and the latest buffer lie in, or -1 */
} Fixture;

static char *clip;

/* Ten minutes, so that no load on the machine can run past the end. */
static void write_clip(void)
{
  g_autoptr(GstElement) pipeline =
      gst_parse_launch("matroskamux name=mux ! filesink name=file "
                       "videotestsrc num-buffers=600 ! "
                       "video/x-raw,width=16,height=16,framerate=1/1 ! jpegenc ! mux. "
                       "audiotestsrc num-buffers=1200 samplesperbuffer=500 ! "
                       "audio/x-raw,rate=1000,channels=1 ! mux.",
                       NULL);
  g_autoptr(GstElement) file = gst_bin_get_by_name(GST_BIN(pipeline), "file");
  g_object_set(file, "location", clip, NULL);
  gst_element_set_state(pipeline, GST_STATE_PLAYING);
  g_autoptr(GstMessage) end = gst_bus_timed_pop_filtered(
      GST_ELEMENT_BUS(pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  g_assert_cmpint(GST_MESSAGE_TYPE(end), ==, GST_MESSAGE_EOS);
  gst_element_set_state(pipeline, GST_STATE_NULL);
}

static void on_heard(GstElement *sink, GstBuffer *buffer, GstPad *pad, Fixture *fixture)
{
  int second = (int)(GST_BUFFER_PTS(buffer) / GST_SECOND);
  g_atomic_int_compare_and_exchange(&fixture->first, -1, second);
  g_atomic_int_set(&fixture->last, second);
}

static void set_up(Fixture *fixture, gconstpointer data)
{
  fixture->first = fixture->last = -1;
  fixture->sink = gst_object_ref_sink(
      gst_element_factory_make_full("fakesink", "sync", TRUE, "signal-handoffs", TRUE, NULL));
  g_signal_connect(fixture->sink, "handoff", G_CALLBACK(on_heard), fixture);
  fixture->speaker = pxw_speaker_new(G_OBJECT(fixture->sink));
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
  pxw_speaker_free(fixture->speaker);
  gst_object_unref(fixture->sink);
}

/* Acts as a picture that plays from `start`, until the sound is heard to have come along. */
static void play_until_heard(Fixture *fixture, int start)
{
  const PxwSoundInfo sound = {.n_tracks = 1, .path = clip};
  g_autoptr(GTimer) timer = g_timer_new();
  for (;; g_usleep(POLL)) {
    double position = start + g_timer_elapsed(timer, NULL);
    int heard = g_atomic_int_get(&fixture->last);
    if (heard >= start - 1 && heard <= position + 1)
      return;
    pxw_speaker_follow(fixture->speaker, &sound, position);
  }
}

static void wait_until_closed(Fixture *fixture)
{
  for (;; g_usleep(POLL)) {
    g_autoptr(GstObject) pipeline = gst_object_get_parent(GST_OBJECT(fixture->sink));
    if (!pipeline)
      return;
  }
}

static void test_follows(Fixture *fixture, gconstpointer data)
{
  play_until_heard(fixture, 300);
  g_assert_cmpint(g_atomic_int_get(&fixture->first), >=, 299);
  play_until_heard(fixture, 10);

  pxw_speaker_hush(fixture->speaker);
  wait_until_closed(fixture);
  play_until_heard(fixture, 450);
}

static void test_stops_with_the_picture(Fixture *fixture, gconstpointer data)
{
  play_until_heard(fixture, 100);
  wait_until_closed(fixture);
  g_assert_cmpint(GST_STATE(fixture->sink), ==, GST_STATE_NULL);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  gst_init(NULL, NULL);
  g_autofree char *folder = g_dir_make_tmp("pixweld-XXXXXX", NULL);
  clip = g_build_filename(folder, "clip.mkv", NULL);
  write_clip();

  g_test_add("/speaker/follows", Fixture, NULL, set_up, test_follows, tear_down);
  g_test_add("/speaker/stall", Fixture, NULL, set_up, test_stops_with_the_picture, tear_down);
  int status = g_test_run();

  g_remove(clip);
  g_rmdir(folder);
  g_free(clip);
  return status;
}
