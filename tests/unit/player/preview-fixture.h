/* A preview with no GL context, a record of what it has delivered, and files for it to play. */
#pragma once

#include "player/preview.h"

#define CLIP_FRAMES 12
#define CLIP_RATE 25
#define STILL_LEVEL 100

typedef struct {
  PxwPreview *preview;
  char *folder; /* holds clip.y4m and still.ppm, and is where graphs seem to be saved */
  PxwGraph *graph;
  guint deadline;

  PxwDisplayImage *image;
  guint n_pictures, n_rewinds;
  PxwPreviewStatus status; /* its pointers are not kept */
  PxwCompiled *compiled;
  GError *error;
  guint n_recordings; /* that have ended */
  GError *recording_error;

  PxwPixels *second, *scope;
  PxwProbe *probe;
  GHashTable *thumbnails;
  guint n_snapshots;
  GError *snapshot_error;
} PreviewFixture;

void preview_fixture_set_up(PreviewFixture *f, gconstpointer data);
void preview_fixture_tear_down(PreviewFixture *f, gconstpointer data);
void preview_fixture_add_test(const char *path, void (*test)(PreviewFixture *, gconstpointer));

/* Shows the graph of these statements. */
void preview_fixture_load(PreviewFixture *f, const char *statements);
/* The top-left red value of the last picture, or -1. */
int preview_fixture_get_level(const PreviewFixture *f);
/* The luma in the file and the gray on screen of that frame of the clip. */
int preview_fixture_clip_luma(int frame);
int preview_fixture_clip_level(int frame);

/* Runs the main loop until `condition` holds. The fixture fails a test that hangs. */
#define WAIT_FOR(condition)                                                                        \
  do {                                                                                             \
    g_test_message("Waiting for %s", #condition);                                                  \
    while (!(condition))                                                                           \
      g_main_context_iteration(NULL, TRUE);                                                        \
  } while (FALSE)
