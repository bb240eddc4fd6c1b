/* The transport's thread. Each of its steps is entered and left with the lock held, and drops it to
 * do slow work. */
#include "player/preview-transport-private.h"

#define MIN_FRAME_DURATION (PXW_SECOND / 240)
#define NANOSECONDS_PER_MICROSECOND 1000
/* A decoder that falls further behind moves the clock back, so that it does not race afterward. */
#define MAX_LATENESS (250 * G_TIME_SPAN_MILLISECOND)
#define REOPEN_PAUSE (2 * G_TIME_SPAN_SECOND)

static void announce(PxwTransport *self)
{
  self->callbacks.changed(self->data);
}

/* A failure that is due to a newer request does not count. */
static void fail(PxwTransport *self, const GError *error)
{
  if (g_cancellable_is_cancelled(self->cancellable))
    return;
  g_clear_error(&self->error);
  self->error = g_error_copy(error);
  self->ended = !self->state.opening;
  self->must_close = self->open_scene != NULL;
  self->must_tick = self->state.opening = FALSE;
  announce(self);
}

static void describe_clock(PxwTransport *self)
{
  PxwSource *clock =
      self->open_scene ? pxw_feed_get_clock(pxw_scene_sources_get_feed(self->sources)) : NULL;
  const PxwSourceInfo *info = clock ? pxw_source_get_info(clock) : NULL;
  self->live = info && info->live;
  self->state.has_clock = info != NULL;
  self->state.seekable = info ? info->seekable : self->open_scene != NULL;
  self->state.duration = info ? info->duration : 0;
  self->state.sound = info && info->sound.n_tracks > 0 ? info->sound : (PxwSoundInfo){0};
  self->state.sound.path = g_intern_string(self->state.sound.path);
  self->state.rate = self->open_scene ? pxw_feed_get_rate(pxw_scene_sources_get_feed(self->sources))
                                      : (PxwRatio){0};
}

static void open_sources(PxwTransport *self)
{
  g_autoptr(PxwScene) scene = self->scene ? pxw_scene_ref(self->scene) : NULL;
  g_autoptr(GError) error = NULL;
  gboolean afresh = self->must_close || !scene, restarted = FALSE;
  self->must_open = self->must_close = self->ended = self->leading_in = FALSE;

  g_mutex_unlock(&self->lock);
  g_clear_pointer(&self->next, pxw_tick_free);
  g_clear_pointer(&self->open_scene, pxw_scene_unref);
  if (afresh)
    pxw_scene_sources_close(self->sources);
  if (scene && pxw_scene_sources_open(self->sources, scene, &restarted, self->cancellable, &error))
    self->open_scene = pxw_scene_ref(scene);
  g_mutex_lock(&self->lock);

  describe_clock(self);
  self->must_tick = TRUE;
  self->n_seeks++;
  if (restarted)
    self->time = self->end_time = 0;
  else if (self->seek_time == NO_SEEK)
    self->seek_time = self->time; /* the same moment again, with the new inputs */
  if (error)
    fail(self, error);
  const char *failed = error ? pxw_scene_sources_find_closed(self->sources, scene) : NULL;
  self->state.failed_input = g_intern_string(failed);
  announce(self);
}

static void seek(PxwTransport *self)
{
  gint64 time = self->seek_time == NO_SEEK ? self->time : self->seek_time;
  gint64 frame = self->seek_frame;
  self->seek_time = self->seek_frame = NO_SEEK;
  self->must_replay = FALSE;
  if (!self->open_scene || !self->state.seekable)
    return;
  if (frame != NO_SEEK)
    time = pxw_rate_to_time(self->state.rate, frame);
  if (self->state.duration > 0)
    time = MIN(time, self->state.duration - 1);
  PxwFeed *feed = pxw_scene_sources_get_feed(self->sources);
  /* One frame more allows for rounded times. */
  gint64 lead = self->lead_in ? pxw_rate_to_time(pxw_feed_get_rate(feed), self->lead_in + 1) : 0;
  gint64 first_frame = MAX(frame - self->lead_in, 0);

  g_autoptr(GError) error = NULL;
  g_mutex_unlock(&self->lock);
  g_clear_pointer(&self->next, pxw_tick_free);
  if (frame == NO_SEEK)
    pxw_feed_seek(feed, time - lead, self->cancellable, &error);
  else
    pxw_feed_seek_frame(feed, first_frame, self->cancellable, &error);
  g_mutex_lock(&self->lock);

  self->time = time;
  self->leading_in = lead > 0;
  self->sought_frame = frame;
  self->n_seeks++;
  self->ended = FALSE;
  self->must_tick = TRUE;
  if (error)
    fail(self, error);
}

/* TRUE once the clock has reached `time`; FALSE if it was woken before. */
static gboolean wait_for_clock(PxwTransport *self, gint64 time)
{
  gint64 now = g_get_monotonic_time(), offset = time / NANOSECONDS_PER_MICROSECOND;
  if (!self->running || now - (self->origin + offset) > MAX_LATENESS)
    self->origin = now - offset;
  self->running = TRUE;
  return !g_cond_wait_until(&self->wake, &self->lock, self->origin + offset);
}

static void reach_end(PxwTransport *self)
{
  /* A seek went past the last frame: a file's sound can outlast its pictures. Step back, by ever
   * longer steps, until there is a frame. */
  if (self->must_tick && self->time > 0 && self->state.seekable) {
    self->step_back = MAX(self->step_back * 2, MIN_FRAME_DURATION);
    self->seek_time = MAX(self->time - self->step_back, 0);
    return;
  }
  gboolean empty = self->must_tick;
  self->must_tick = self->state.opening = FALSE;
  if (self->looping && self->state.seekable && !empty) {
    if (wait_for_clock(self, self->end_time) && self->seek_time == NO_SEEK)
      self->seek_time = 0;
    return;
  }
  self->ended = TRUE;
  self->must_close = !self->state.seekable;
  self->state.playing = FALSE;
  announce(self);
}

static void read_next(PxwTransport *self)
{
  g_autoptr(GError) error = NULL;
  g_mutex_unlock(&self->lock);
  self->next = pxw_feed_next(pxw_scene_sources_get_feed(self->sources), self->cancellable, &error);
  g_mutex_lock(&self->lock);
  if (error)
    fail(self, error);
  else if (!self->next && !self->must_open && self->seek_time == NO_SEEK)
    reach_end(self);
}

static void send_next(PxwTransport *self)
{
  PxwMoment *moment = g_new(PxwMoment, 1);
  *moment = (PxwMoment){
      .tick = g_steal_pointer(&self->next),
      .scene = pxw_scene_ref(self->open_scene),
      .main = pxw_scene_sources_describe(self->sources),
      .run = self->n_rests + 1,
      .take = self->n_seeks,
      .lead_in = self->leading_in,
  };
  g_mutex_unlock(&self->lock);
  self->callbacks.moment(moment, self->data);
  g_mutex_lock(&self->lock);
}

static gboolean next_is_lead_in(const PxwTransport *self)
{
  if (self->sought_frame != NO_SEEK)
    return self->leading_in && self->next->index < self->sought_frame;
  gint64 end = self->next->time + MAX(self->next->duration, MIN_FRAME_DURATION);
  return self->leading_in && end - PXW_TIME_ROUNDING <= self->time;
}

static void hand_out(PxwTransport *self)
{
  self->leading_in = FALSE;
  self->time = self->next->time;
  self->end_time = self->time + MAX(self->next->duration, MIN_FRAME_DURATION);
  if (self->must_tick) {
    self->origin = g_get_monotonic_time() - self->time / NANOSECONDS_PER_MICROSECOND;
    self->running = TRUE;
    self->step_back = 0;
    self->must_tick = self->state.opening = FALSE;
    g_clear_error(&self->error);
    announce(self);
  }
  send_next(self);
}

static gboolean wants_ticks(const PxwTransport *self)
{
  gboolean advances = self->state.playing && (self->state.has_clock || self->animated);
  return self->open_scene && !self->ended && (self->must_tick || (advances && !self->error));
}

void pxw_transport_ask_to_open(PxwTransport *self)
{
  self->must_open = TRUE;
  self->state.opening = self->scene != NULL;
  g_cancellable_cancel(self->cancellable);
}

gboolean pxw_transport_failed_to_open(const PxwTransport *self)
{
  return self->error && !self->ended && !self->state.opening;
}

/* A camera may be plugged in later, and a stream may start. */
static gboolean should_try_again(const PxwTransport *self)
{
  return self->state.playing && pxw_transport_failed_to_open(self) &&
         self->error->code == PXW_ERROR_FILE && pxw_scene_may_be_live(self->scene);
}

static void rest(PxwTransport *self)
{
  self->running = FALSE;
  self->n_rests++;
  if (self->live)
    g_clear_pointer(&self->next, pxw_tick_free); /* it would be old news */
  if (!should_try_again(self))
    g_cond_wait(&self->wake, &self->lock);
  else if (!g_cond_wait_until(&self->wake, &self->lock, g_get_monotonic_time() + REOPEN_PAUSE))
    pxw_transport_ask_to_open(self);
}

gpointer pxw_transport_run(gpointer data)
{
  PxwTransport *self = data;
  g_mutex_lock(&self->lock);
  while (!self->quit) {
    g_cancellable_reset(self->cancellable);
    if (self->must_open)
      open_sources(self);
    else if (self->seek_time != NO_SEEK || self->must_replay)
      seek(self);
    else if (!wants_ticks(self))
      rest(self);
    else if (!self->next)
      read_next(self);
    else if (next_is_lead_in(self))
      send_next(self);
    else if (self->must_tick || self->live || wait_for_clock(self, self->next->time))
      hand_out(self);
  }
  g_mutex_unlock(&self->lock);
  g_clear_pointer(&self->next, pxw_tick_free);
  g_clear_pointer(&self->open_scene, pxw_scene_unref);
  pxw_scene_sources_free(self->sources);
  return NULL;
}
