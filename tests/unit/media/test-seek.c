/* A seek gives the very frame, number and time that reading from the start does. */
#include <glib/gstdio.h>

#include "media/source.h"

#define N_FRAMES 200
#define PATTERN "-f lavfi -i testsrc2=s=64x48:r=30 "
#define SOUND "-f lavfi -i sine=d=8 "
/* Leaves every third frame from the 60th on. */
#define UNEVEN "-vf \"select='lt(n,60)+not(mod(n,3))'\" -fps_mode vfr "
#define OPEN_GOP "-c:v libx264 -preset veryfast -x264-params open-gop=1:keyint=16:b-adapt=0 "

typedef struct {
  const char *name, *options;
  gboolean indexed; /* its packets have times */
} Clip;

typedef struct {
  gint64 time;
  guint digest;
} Frame;

static char *make_clip(const char *folder, const Clip *clip)
{
  char *path = g_build_filename(folder, clip->name, NULL);
  g_autofree char *quoted = g_shell_quote(path);
  g_autofree char *command = g_strdup_printf(
      "ffmpeg -v error -nostdin " PATTERN "%s -frames:v %d %s", clip->options, N_FRAMES, quoted);
  int status = -1;
  g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
  g_assert_cmpint(status, ==, 0);
  return path;
}

static Frame read_frame(PxwSource *source, gint64 index)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwSample) sample = pxw_source_read(source, NULL, &error);
  g_assert_no_error(error);
  g_assert_nonnull(sample);
  g_assert_cmpint(sample->index, ==, index);

  const PxwFrame *picture = pxw_picture_get_frame(sample->picture);
  Frame frame = {.time = sample->time};
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      frame.digest =
          33 * frame.digest + ((guint8 *)picture->planes[0])[y * picture->strides[0] + x];
  return frame;
}

static void assert_frames_from(PxwSource *source, const Frame *frames, int first)
{
  for (int i = first; i < MIN(first + 2, N_FRAMES); i++) {
    Frame frame = read_frame(source, i);
    g_assert_cmpuint(frame.digest, ==, frames[i].digest);
    g_assert_cmpint(ABS(frame.time - frames[i].time), <, PXW_SECOND / 1000);
  }
}

/* Decoding from the start is exact too, so make sure that it was not needed. */
static void on_jump(const char *domain, GLogLevelFlags level, const char *message, gpointer count)
{
  *(int *)count += g_str_has_prefix(message, "Jumped");
}

static void test_seek(gconstpointer data)
{
  static const int targets[] = {150, 0, 199, 47, 48, 63, 1, 110, 113, 95, 16};
  const Clip *clip = data;
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = make_clip(folder, clip);
  g_autoptr(PxwSource) source = pxw_source_open(path, NULL, NULL, NULL);
  Frame frames[N_FRAMES];
  for (int i = 0; i < N_FRAMES; i++)
    frames[i] = read_frame(source, i);

  int n_jumps = 0;
  guint handler = g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, on_jump, &n_jumps);
  for (guint i = 0; i < G_N_ELEMENTS(targets); i++) {
    g_assert_true(pxw_source_seek_frame(source, targets[i], NULL, NULL));
    assert_frames_from(source, frames, targets[i]);
    if (i == 0)
      g_assert_cmpint(n_jumps, ==, clip->indexed);
  }
  g_log_remove_handler(G_LOG_DOMAIN, handler);
  for (guint i = 0; clip->indexed && i < G_N_ELEMENTS(targets); i++) {
    g_assert_true(pxw_source_seek(source, frames[targets[i]].time + PXW_SECOND / 100, NULL, NULL));
    assert_frames_from(source, frames, targets[i]);
  }

  g_assert_cmpint(pxw_source_count_frames(source, NULL, NULL), ==, N_FRAMES);
  assert_frames_from(source, frames, 0);
  g_assert_true(pxw_source_seek_frame(source, N_FRAMES, NULL, NULL));
  assert_frames_from(source, frames, N_FRAMES - 1);
  g_unlink(path);
  g_rmdir(folder);
}

int main(int argc, char **argv)
{
  static const Clip clips[] = {
      {"open.mp4", SOUND UNEVEN OPEN_GOP, TRUE},
      {"open.mkv", SOUND UNEVEN OPEN_GOP "-output_ts_offset 10", TRUE},
      {"open.ts", SOUND UNEVEN OPEN_GOP, TRUE},
      {"fragments.mp4", UNEVEN OPEN_GOP "-movflags frag_keyframe+empty_moov", TRUE},
      {"mpeg2.ts", SOUND "-c:v mpeg2video -bf 2", TRUE},
      {"hevc.mp4", "-c:v libx265 -preset ultrafast -x265-params keyint=16:log-level=none", TRUE},
      {"vp9.webm", UNEVEN "-c:v libvpx-vp9 -g 16 -cpu-used 8", TRUE},
      {"untimed.avi", "-c:v mpeg4", FALSE},
      {"raw.y4m", "", FALSE},
  };
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(clips); i++) {
    g_autofree char *name = g_strconcat("/seek/", clips[i].name, NULL);
    g_test_add_data_func(name, &clips[i], test_seek);
  }
  return g_test_run();
}
