#include "player/preview-recorder.h"

#include <glib/gi18n-lib.h>

#include "player/preview-tape.h"

/* Enough for an encoder's hiccup. Decoders have few pictures to lend. */
#define QUEUED_MOMENTS 3

struct PxwRecorder {
  char *target, *device;
  void (*changed)(gpointer data);
  gpointer data;
  GThread *thread;
  PxwTape *tape; /* the thread's own */

  GMutex lock; /* guards the rest */
  GCond wake;
  PxwScene *scene;
  GQueue moments;
  gboolean stopping, ended;
  double length;
  GError *failure;
};

/* NULL once it is stopped and has caught up. */
static PxwMoment *take_moment(PxwRecorder *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  while (!self->stopping && g_queue_is_empty(&self->moments))
    g_cond_wait(&self->wake, &self->lock);
  return g_queue_pop_head(&self->moments);
}

static gboolean record(PxwRecorder *self, const PxwMoment *moment, GError **error)
{
  if (!self->tape)
    self->tape = pxw_tape_open(self->target, self->device, moment, error);
  if (!self->tape || !pxw_tape_write(self->tape, moment, error))
    return FALSE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->length = pxw_tape_get_length(self->tape);
  return TRUE;
}

static GError *record_all(PxwRecorder *self)
{
  while (TRUE) {
    g_autoptr(PxwMoment) moment = take_moment(self);
    g_autoptr(GError) failure = NULL;
    if (!moment)
      return NULL;
    /* Graphs are often broken halfway through an edit, and the viewer says so. */
    if (!record(self, moment, &failure) && !g_error_matches(failure, PXW_ERROR, PXW_ERROR_GRAPH))
      return g_steal_pointer(&failure);
  }
}

static gpointer run(gpointer data)
{
  PxwRecorder *self = data;
  GError *failure = record_all(self);
  if (self->tape)
    pxw_tape_finish(self->tape, failure ? NULL : &failure);
  g_clear_pointer(&self->tape, pxw_tape_free);

  g_mutex_lock(&self->lock);
  if (!failure && self->length == 0)
    pxw_fail_file(&failure, _("Nothing was recorded, as no frame was played."));
  self->failure = failure;
  self->stopping = self->ended = TRUE;
  g_mutex_unlock(&self->lock);
  self->changed(self->data);
  return NULL;
}

PxwRecorder *pxw_recorder_new(const char *target, const char *device,
                              void (*changed)(gpointer data), gpointer data)
{
  PxwRecorder *self = g_new0(PxwRecorder, 1);
  self->target = g_strdup(target);
  self->device = g_strdup(device);
  self->changed = changed;
  self->data = data;
  g_mutex_init(&self->lock);
  g_cond_init(&self->wake);
  self->thread = g_thread_new("pxw-record", run, self);
  return self;
}

void pxw_recorder_free(PxwRecorder *self)
{
  pxw_recorder_stop(self);
  g_thread_join(self->thread);
  g_queue_clear_full(&self->moments, (GDestroyNotify)pxw_moment_free);
  g_clear_pointer(&self->scene, pxw_scene_unref);
  g_clear_error(&self->failure);
  g_cond_clear(&self->wake);
  g_mutex_clear(&self->lock);
  g_free(self->device);
  g_free(self->target);
  g_free(self);
}

void pxw_recorder_set_scene(PxwRecorder *self, PxwScene *scene)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_clear_pointer(&self->scene, pxw_scene_unref);
  self->scene = scene ? pxw_scene_ref(scene) : NULL;
}

void pxw_recorder_offer(PxwRecorder *self, const PxwMoment *moment)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (self->stopping || moment->lead_in || !pxw_scene_same_sources(self->scene, moment->scene))
    return;
  if (self->moments.length == QUEUED_MOMENTS)
    pxw_moment_free(g_queue_pop_head(&self->moments));
  g_queue_push_tail(&self->moments, pxw_moment_copy(moment, self->scene));
  g_cond_signal(&self->wake);
}

void pxw_recorder_stop(PxwRecorder *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->stopping = TRUE;
  g_cond_signal(&self->wake);
}

double pxw_recorder_get_length(PxwRecorder *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return self->length;
}

gboolean pxw_recorder_has_ended(PxwRecorder *self, GError **failure)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (self->failure)
    g_propagate_error(failure, g_error_copy(self->failure));
  return self->ended;
}
