/* A thread that opens a scene's sources and hands out their ticks when each is due.
 *
 * No call waits for a source, but for pxw_playback_free(), which cancels what it waits for. */
#pragma once

#include "player/feed.h"
#include "player/preview-scene.h"

/* A tick, and what is needed to draw it. */
typedef struct {
  PxwTick *tick;
  PxwScene *scene; /* it serves every scene with the same sources as this one */
  double pixel_aspect;
  guint run; /* the same for moments that no pause lies between; never 0 */
} PxwMoment;

void pxw_moment_free(PxwMoment *moment);

typedef struct {
  gboolean playing, opening;
  gboolean has_clock; /* a source moves */
  gboolean seekable;
  gint64 duration; /* nanoseconds; 0 if unknown or endless */
} PxwPlaybackState;

/* Called on the playback thread. They must return at once and not call the playback. */
typedef struct {
  void (*moment)(PxwMoment *moment, gpointer data); /* takes it over */
  void (*changed)(gpointer data);                   /* the state or the error */
} PxwPlaybackCallbacks;

typedef struct PxwPlayback PxwPlayback;

/* Starts out playing and looping. */
PxwPlayback *pxw_playback_new(const PxwPlaybackCallbacks *callbacks, gpointer data);
void pxw_playback_free(PxwPlayback *playback);

/* NULL closes all sources. Sources that would not open are tried again. */
void pxw_playback_set_scene(PxwPlayback *playback, PxwScene *scene);
/* Whether ticks are wanted even if no source moves. */
void pxw_playback_set_animated(PxwPlayback *playback, gboolean animated);
void pxw_playback_set_looping(PxwPlayback *playback, gboolean looping);
/* After the end or a failure, playing starts over. */
void pxw_playback_set_playing(PxwPlayback *playback, gboolean playing);
/* Nanoseconds; held within the duration. */
void pxw_playback_seek(PxwPlayback *playback, gint64 time);

/* Sets `error` while a source has failed. */
PxwPlaybackState pxw_playback_get_state(PxwPlayback *playback, GError **error);
