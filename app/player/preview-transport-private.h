/* The transport's state, shared by its requests and its thread. */
#pragma once

#include "player/preview-sources.h"
#include "player/preview-transport.h"

#define NO_SEEK (-1)

struct PxwTransport {
  PxwTransportCallbacks callbacks;
  gpointer data;
  GThread *thread;
  GCancellable *cancellable; /* of what the thread waits for; reset by the thread, under the lock */

  GMutex lock; /* guards this block */
  GCond wake;
  PxwScene *scene;
  gboolean quit, animated, looping;
  gboolean must_open;  /* the sources do not match `scene` */
  gboolean must_close; /* those that are open are spent, and cannot be kept */
  gboolean must_tick;  /* the next tick is due at once, even when paused */
  gboolean ended;
  gint64 seek_time;
  gint64 seek_frame; /* if set, it counts in place of `seek_time`, which is then 0 */
  int lead_in;
  gboolean must_replay; /* the last tick came with another lead-in */
  PxwTransportState state;
  GError *error;

  /* The thread's own. */
  PxwSceneSources *sources;
  PxwScene *open_scene; /* NULL unless all its sources are open */
  gboolean live;
  PxwTick *next;
  gint64 time, end_time; /* of the last tick that was handed out */
  gint64 step_back;
  guint n_rests, n_seeks;
  gboolean leading_in; /* the feed was put before `time`, and has not reached it */
  gint64 sought_frame; /* if set, `leading_in` ends there and not at `time` */
  gboolean running;    /* `origin` holds */
  gint64 origin;       /* the monotonic time at which the clock read 0 */
};

/* The thread's function; `data` is the transport. */
gpointer pxw_transport_run(gpointer data);

/* These need the lock. The first also cancels what the thread waits for. */
void pxw_transport_ask_to_open(PxwTransport *self);
gboolean pxw_transport_failed_to_open(const PxwTransport *self);
