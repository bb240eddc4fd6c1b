/* The clock of a running graph, and the frame that each input shows at each of its ticks.
 *
 * The main input sets the clock and the length; if it is a still, the first moving input does; with
 * none, ticks come at a fixed rate for ever. Other inputs show their latest frame and hold the
 * last, or restart. A feed never waits for the wall clock, and belongs to one thread at a time. */
#pragma once

#include "media/source.h"

typedef struct {
  PxwSource *source; /* borrowed, and read only by the feed from here on */
  gboolean loop;     /* restart at the end; means nothing for the input that sets the clock */
} PxwFeedInput;

typedef struct {
  gint64 index, time, duration; /* as in a PxwSample */
  guint n_pictures;
  PxwPicture *pictures[]; /* one for each input, in their order */
} PxwTick;

void pxw_tick_free(PxwTick *tick);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwTick, pxw_tick_free)

typedef struct PxwFeed PxwFeed;

/* `rate` serves while no input moves; 0/0 means 30. */
PxwFeed *pxw_feed_new(PxwRatio rate);
void pxw_feed_free(PxwFeed *feed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwFeed, pxw_feed_free)

/* Replaces the inputs: the main one first, then the rest in file order. Sources that stay keep
 * their place, and new ones catch up with the clock. Free a source only after it has left. */
void pxw_feed_set_inputs(PxwFeed *feed, const PxwFeedInput *inputs, guint n_inputs);

/* The source that sets the clock, or NULL if no input moves. */
PxwSource *pxw_feed_get_clock(const PxwFeed *feed);
gboolean pxw_feed_is_live(const PxwFeed *feed);
/* The clock's nominal rate, or the feed's own if it has none. */
PxwRatio pxw_feed_get_rate(const PxwFeed *feed);

/* Blocks for the next tick. At the end, NULL with `error` unset. */
PxwTick *pxw_feed_next(PxwFeed *feed, GCancellable *cancellable, GError **error);
/* Makes the tick that shows at `time` the next; 0 restarts. Sources that cannot seek play on. */
gboolean pxw_feed_seek(PxwFeed *feed, gint64 time, GCancellable *cancellable, GError **error);
/* The same for tick `index`, or the last if there are fewer. Does nothing if the clock cannot
 * seek. */
gboolean pxw_feed_seek_frame(PxwFeed *feed, gint64 index, GCancellable *cancellable,
                             GError **error);
