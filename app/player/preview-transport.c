/* Takes requests to the transport from other threads. */
#include "player/preview-transport-private.h"

PxwTransport *pxw_transport_new(const PxwTransportCallbacks *callbacks, gpointer data)
{
  PxwTransport *self = g_new0(PxwTransport, 1);
  self->callbacks = *callbacks;
  self->data = data;
  self->cancellable = g_cancellable_new();
  g_mutex_init(&self->lock);
  g_cond_init(&self->wake);
  self->looping = self->state.playing = TRUE;
  self->seek_time = self->seek_frame = NO_SEEK;
  self->sources = pxw_scene_sources_new(callbacks->changed, data);
  self->thread = g_thread_new("pxw-transport", pxw_transport_run, self);
  return self;
}

static void unlock_and_wake(PxwTransport *self)
{
  g_cond_signal(&self->wake);
  g_mutex_unlock(&self->lock);
}

void pxw_transport_free(PxwTransport *self)
{
  g_mutex_lock(&self->lock);
  self->quit = TRUE;
  g_cancellable_cancel(self->cancellable);
  unlock_and_wake(self);
  g_thread_join(self->thread);

  g_clear_pointer(&self->scene, pxw_scene_unref);
  g_clear_error(&self->error);
  g_object_unref(self->cancellable);
  g_cond_clear(&self->wake);
  g_mutex_clear(&self->lock);
  g_free(self);
}

void pxw_transport_set_scene(PxwTransport *self, PxwScene *scene)
{
  g_mutex_lock(&self->lock);
  g_autoptr(PxwScene) before = self->scene;
  self->scene = scene ? pxw_scene_ref(scene) : NULL;
  if (!pxw_scene_same_sources(before, scene)) {
    g_clear_error(&self->error);
    pxw_transport_ask_to_open(self);
  } else if (pxw_transport_failed_to_open(self)) {
    pxw_transport_ask_to_open(self);
  }
  unlock_and_wake(self);
}

void pxw_transport_set_animated(PxwTransport *self, gboolean animated)
{
  g_mutex_lock(&self->lock);
  if (self->animated != animated)
    g_cond_signal(&self->wake);
  self->animated = animated;
  g_mutex_unlock(&self->lock);
}

void pxw_transport_set_lead_in(PxwTransport *self, int frames)
{
  g_mutex_lock(&self->lock);
  if (frames > 0 && frames != self->lead_in && !self->state.playing && !self->must_close) {
    self->must_replay = TRUE;
    g_cond_signal(&self->wake);
  }
  self->lead_in = frames;
  g_mutex_unlock(&self->lock);
}

void pxw_transport_set_looping(PxwTransport *self, gboolean looping)
{
  g_mutex_lock(&self->lock);
  self->looping = looping;
  unlock_and_wake(self);
}

void pxw_transport_set_playing(PxwTransport *self, gboolean playing)
{
  g_mutex_lock(&self->lock);
  self->state.playing = playing;
  if (playing && (self->must_close || pxw_transport_failed_to_open(self)))
    pxw_transport_ask_to_open(self);
  else if (playing && self->ended && self->seek_time == NO_SEEK)
    self->seek_time = 0;
  unlock_and_wake(self);
}

static void ask_to_seek(PxwTransport *self, gint64 time, gint64 frame)
{
  g_mutex_lock(&self->lock);
  self->seek_time = time;
  self->seek_frame = frame;
  if (self->must_close && self->state.seekable)
    pxw_transport_ask_to_open(self);
  unlock_and_wake(self);
}

void pxw_transport_seek(PxwTransport *self, gint64 time)
{
  ask_to_seek(self, MAX(time, 0), NO_SEEK);
}

void pxw_transport_seek_frame(PxwTransport *self, gint64 frame)
{
  ask_to_seek(self, 0, MAX(frame, 0));
}

PxwTransportState pxw_transport_get_state(PxwTransport *self, GError **error)
{
  g_mutex_lock(&self->lock);
  PxwTransportState state = self->state;
  state.playing &= !self->ended; /* a failure stops playing only until there is another source */
  if (self->error)
    g_propagate_error(error, g_error_copy(self->error));
  else
    pxw_scene_sources_check_outage(self->sources, error);
  g_mutex_unlock(&self->lock);
  return state;
}
