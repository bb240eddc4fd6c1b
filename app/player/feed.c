#include "player/feed.h"

/* An input and how far it has been read. */
typedef struct {
  PxwSource *source;
  gboolean loop;
  PxwSample *shown, *next;
  gint64 offset; /* the clock's time at which the source last started */
  gint64 length; /* to the end of its last frame; 0 until a loop has come to that */
  gboolean ended;
} Track;

struct PxwFeed {
  GPtrArray *tracks;
  Track *clock;
  PxwRatio rate;
  gint64 index; /* of the next tick while there is no clock */
};

void pxw_tick_free(PxwTick *tick)
{
  for (guint i = 0; i < tick->n_pictures; i++)
    pxw_picture_unref(tick->pictures[i]);
  g_free(tick);
}

static void forget_samples(Track *track)
{
  g_clear_pointer(&track->shown, pxw_sample_free);
  g_clear_pointer(&track->next, pxw_sample_free);
  track->ended = FALSE;
}

static void free_track(gpointer track)
{
  forget_samples(track);
  g_free(track);
}

static const PxwSourceInfo *get_info(const Track *track)
{
  return pxw_source_get_info(track->source);
}

PxwFeed *pxw_feed_new(PxwRatio rate)
{
  PxwFeed *feed = g_new0(PxwFeed, 1);
  feed->tracks = g_ptr_array_new_with_free_func(free_track);
  feed->rate = pxw_rate_or_default(rate);
  return feed;
}

void pxw_feed_free(PxwFeed *feed)
{
  g_ptr_array_unref(feed->tracks);
  g_free(feed);
}

static Track *take_track(GPtrArray *tracks, PxwSource *source)
{
  for (guint i = 0; i < tracks->len; i++)
    if (((Track *)tracks->pdata[i])->source == source)
      return g_ptr_array_steal_index(tracks, i);

  Track *track = g_new0(Track, 1);
  track->source = source;
  return track;
}

void pxw_feed_set_inputs(PxwFeed *feed, const PxwFeedInput *inputs, guint n_inputs)
{
  g_autoptr(GPtrArray) old = feed->tracks;

  feed->tracks = g_ptr_array_new_with_free_func(free_track);
  feed->clock = NULL;
  for (guint i = 0; i < n_inputs; i++) {
    Track *track = take_track(old, inputs[i].source);
    track->loop = inputs[i].loop;
    g_ptr_array_add(feed->tracks, track);
    if (!feed->clock && !get_info(track)->still)
      feed->clock = track;
  }
}

PxwSource *pxw_feed_get_clock(const PxwFeed *feed)
{
  return feed->clock ? feed->clock->source : NULL;
}

gboolean pxw_feed_is_live(const PxwFeed *feed)
{
  return feed->clock && get_info(feed->clock)->live;
}

PxwRatio pxw_feed_get_rate(const PxwFeed *feed)
{
  return feed->clock && get_info(feed->clock)->rate.numerator > 0 ? get_info(feed->clock)->rate
                                                                  : feed->rate;
}

/* Afterward `next` is set, unless the source has ended. */
static gboolean read_ahead(Track *track, GCancellable *cancellable, GError **error)
{
  if (track->next || track->ended)
    return TRUE;

  GError *failure = NULL;
  track->next = pxw_source_read(track->source, cancellable, &failure);
  if (failure) {
    g_propagate_error(error, failure);
    return FALSE;
  }
  track->ended = !track->next;
  return TRUE;
}

static void show_next(Track *track)
{
  g_clear_pointer(&track->shown, pxw_sample_free);
  track->shown = g_steal_pointer(&track->next);
}

static gboolean seek_track(Track *track, gint64 time, GCancellable *cancellable, GError **error)
{
  forget_samples(track);
  track->offset = track->loop && track->length > 0 ? time - time % track->length : 0;
  return pxw_source_seek(track->source, time - track->offset, cancellable, error);
}

/* A live source has a clock of its own, so it shows its newest frame and is never waited for. */
static gboolean follow_live(Track *track, GCancellable *cancellable, GError **error)
{
  if (track->shown && !pxw_source_is_ready(track->source))
    return TRUE;
  if (!read_ahead(track, cancellable, error))
    return FALSE;
  if (track->next)
    show_next(track);
  return TRUE;
}

/* Whether the track has played through by `time` and goes round again. */
static gboolean should_restart(const Track *track, gint64 time)
{
  const PxwSample *last = track->shown;
  return track->loop && track->ended && get_info(track)->seekable && last && last->duration > 0 &&
         track->offset + last->time + last->duration <= time;
}

/* Shows the last frame that starts by `time`. */
static gboolean follow(Track *track, gint64 time, GCancellable *cancellable, GError **error)
{
  if (get_info(track)->live)
    return follow_live(track, cancellable, error);

  /* It is ahead only after the clock has changed hands. */
  gboolean ahead = track->shown && track->offset + track->shown->time > time;
  if (ahead && get_info(track)->seekable && !seek_track(track, time, cancellable, error))
    return FALSE;

  while (read_ahead(track, cancellable, error)) {
    if (track->next && (!track->shown || track->offset + track->next->time <= time)) {
      show_next(track);
    } else if (should_restart(track, time)) {
      /* The file's own duration may be that of its sound. */
      track->length = track->shown->time + track->shown->duration;
      if (!seek_track(track, time, cancellable, error))
        return FALSE;
    } else {
      return TRUE;
    }
  }
  return FALSE;
}

/* FALSE at the end too. */
static gboolean advance_clock(PxwFeed *feed, PxwTick *tick, GCancellable *cancellable,
                              GError **error)
{
  Track *clock = feed->clock;
  if (!clock) {
    tick->index = feed->index++;
    tick->time = pxw_rate_to_time(feed->rate, tick->index);
    tick->duration = pxw_rate_to_time(feed->rate, feed->index) - tick->time;
    return pxw_check_canceled(cancellable, error);
  }

  if (!read_ahead(clock, cancellable, error) || !clock->next)
    return FALSE;
  show_next(clock);
  clock->offset = 0;
  tick->index = clock->shown->index;
  tick->time = clock->shown->time;
  tick->duration = clock->shown->duration;
  return TRUE;
}

PxwTick *pxw_feed_next(PxwFeed *feed, GCancellable *cancellable, GError **error)
{
  g_autoptr(PxwTick) tick = g_malloc0(sizeof(PxwTick) + feed->tracks->len * sizeof(PxwPicture *));
  if (!advance_clock(feed, tick, cancellable, error))
    return NULL;

  gint64 time = tick->time + MIN(PXW_TIME_ROUNDING, tick->duration / 2);
  for (guint i = 0; i < feed->tracks->len; i++) {
    Track *track = feed->tracks->pdata[i];
    if ((track != feed->clock && !follow(track, time, cancellable, error)) || !track->shown)
      return NULL;
    tick->pictures[tick->n_pictures++] = pxw_picture_ref(track->shown->picture);
  }
  return g_steal_pointer(&tick);
}

static gboolean can_seek(const Track *track)
{
  return get_info(track)->seekable && !get_info(track)->still;
}

static gboolean seek_followers(PxwFeed *feed, gint64 time, GCancellable *cancellable,
                               GError **error)
{
  for (guint i = 0; i < feed->tracks->len; i++) {
    Track *track = feed->tracks->pdata[i];
    if (track != feed->clock && can_seek(track) && !seek_track(track, time, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

gboolean pxw_feed_seek(PxwFeed *feed, gint64 time, GCancellable *cancellable, GError **error)
{
  Track *clock = feed->clock;
  time = MAX(time, 0);
  feed->index = pxw_rate_to_index(feed->rate, time);
  if (clock && can_seek(clock)) {
    forget_samples(clock);
    if (!pxw_source_seek(clock->source, time, cancellable, error))
      return FALSE;
  }
  return seek_followers(feed, time, cancellable, error);
}

gboolean pxw_feed_seek_frame(PxwFeed *feed, gint64 index, GCancellable *cancellable, GError **error)
{
  Track *clock = feed->clock;
  feed->index = MAX(index, 0);
  if (!clock || !can_seek(clock))
    return TRUE;

  forget_samples(clock);
  return pxw_source_seek_frame(clock->source, index, cancellable, error) &&
         read_ahead(clock, cancellable, error) &&
         (!clock->next || seek_followers(feed, clock->next->time, cancellable, error));
}
