/* Keeps a live source going. A thread takes each frame as it comes and keeps only the newest, and
 * opens the source again whenever it fails or falls silent. */
#include "media/source-live.h"

#include <glib/gi18n-lib.h>

#include "media/camera-private.h"

#define RETRY_PAUSE (G_TIME_SPAN_SECOND / 2)
/* A stream may have to wait for a key frame, or to fall back from UDP to TCP. */
#define FIRST_FRAME_PATIENCE (10 * GST_SECOND)
#define LEAST_PATIENCE (3 * GST_SECOND)
#define PATIENCE_FRAMES 3

typedef struct {
  PxwSource base;
  PxwOrigin origin;
  char *argument;
  GThread *thread;
  GCancellable *quit;

  GMutex lock; /* guards this block */
  GCond changed;
  PxwSample *newest;
  gboolean ended;
  gint64 n_read;

  /* The thread's own. */
  PxwSource *connection; /* NULL between two tries */
  gboolean lost;
  gint64 offset;               /* from the connection's time to ours */
  gint64 end_time, arrived_at; /* of the last frame; the second in monotonic microseconds */
} LiveSource;

GstClockTime pxw_live_get_patience(const PxwSourceInfo *info, gboolean first_frame)
{
  if (!info->live)
    return GST_CLOCK_TIME_NONE;
  if (first_frame || info->rate.numerator <= 0)
    return FIRST_FRAME_PATIENCE;
  return LEAST_PATIENCE + (GstClockTime)pxw_rate_to_time(info->rate, PATIENCE_FRAMES);
}

static void tell_outage(const LiveSource *self, const char *message)
{
  const PxwNotifier *outage = &self->base.options.outage;
  if (outage->func)
    outage->func(message, outage->data);
}

static void note_loss(LiveSource *self, const GError *cause)
{
  g_autofree char *message = g_strdup_printf(_("'%s' has stopped, and Pixweld is reconnecting. %s"),
                                             self->base.name, cause->message);
  self->lost = TRUE;
  pxw_notify(&self->base.options.notifier, "%s", message);
  tell_outage(self, message);
}

/* Time has gone on meanwhile, so a recording holds its last frame for as long as the gap was. */
static void note_return(LiveSource *self, const PxwSample *first)
{
  gint64 gap = (g_get_monotonic_time() - self->arrived_at) * (gint64)GST_USECOND;
  self->offset = self->end_time + gap - first->time;
  self->lost = FALSE;
  pxw_notify(&self->base.options.notifier, _("'%s' is back."), self->base.name);
  tell_outage(self, NULL);
}

/* Takes `sample`. */
static void publish(LiveSource *self, PxwSample *sample)
{
  if (self->lost)
    note_return(self, sample);
  sample->time += self->offset;
  self->end_time = sample->time + sample->duration;
  self->arrived_at = g_get_monotonic_time();

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_clear_pointer(&self->newest, pxw_sample_free);
  self->newest = sample;
  g_cond_broadcast(&self->changed);
}

static void pause_before_retry(LiveSource *self)
{
  gint64 deadline = g_get_monotonic_time() + RETRY_PAUSE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  while (!g_cancellable_is_cancelled(self->quit))
    if (!g_cond_wait_until(&self->changed, &self->lock, deadline))
      return;
}

/* All that a thread needs to open a camera after its caller has gone. */
typedef struct {
  char *camera, *name;
  PxwSourceOptions options;
} CameraOrder;

static void free_order(gpointer data)
{
  CameraOrder *order = data;
  g_free(order->camera);
  g_free(order->name);
  g_free(order);
}

static void open_camera_in_thread(GTask *task, gpointer object, gpointer data,
                                  GCancellable *cancellable)
{
  const CameraOrder *order = data;
  const PxwSourceRequest request = {.origin = PXW_ORIGIN_CAMERA,
                                    .argument = order->camera,
                                    .name = order->name,
                                    .options = &order->options};
  GError *error = NULL;
  PxwSource *source = pxw_video_source_open(&request, cancellable, &error);
  if (source)
    g_task_return_pointer(task, source, (GDestroyNotify)pxw_source_free);
  else
    g_task_return_error(task, error);
}

/* PipeWire cannot be interrupted while it waits half a minute for a frozen camera. */
static PxwSource *open_camera(const PxwSourceRequest *request, GCancellable *cancellable,
                              GError **error)
{
  const PxwSourceOptions *wishes = request->options;
  CameraOrder *order = g_new(CameraOrder, 1);
  *order = (CameraOrder){
      .camera = g_strdup(request->argument),
      .name = g_strdup(request->name),
      .options = {.width = wishes->width,
                  .height = wishes->height,
                  .rate = wishes->rate,
                  .raw = wishes->raw},
  };
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, NULL, NULL);
  g_task_set_task_data(task, order, free_order);
  g_task_set_return_on_cancel(task, TRUE);
  g_task_run_in_thread_sync(task, open_camera_in_thread);
  if (!pxw_check_canceled(cancellable, error))
    return NULL;

  PxwSource *source = g_task_propagate_pointer(task, error);
  if (source)
    source->options.notifier = wishes->notifier;
  return source;
}

static PxwSource *open_connection(const PxwSourceRequest *request, GCancellable *cancellable,
                                  GError **error)
{
  return request->origin == PXW_ORIGIN_CAMERA ? open_camera(request, cancellable, error)
                                              : pxw_video_source_open(request, cancellable, error);
}

static void reconnect(LiveSource *self)
{
  PxwSourceOptions options = self->base.options;
  options.notifier = (PxwNotifier){0}; /* it has all been said */
  const PxwSourceRequest request = {.origin = self->origin,
                                    .argument = self->argument,
                                    .name = self->base.name,
                                    .options = &options};
  pause_before_retry(self);
  if (!g_cancellable_is_cancelled(self->quit))
    self->connection = open_connection(&request, self->quit, NULL);
}

/* FALSE at the end of the stream. */
static gboolean capture_frame(LiveSource *self)
{
  g_autoptr(GError) failure = NULL;
  PxwSample *sample = self->connection->class->read(self->connection, self->quit, &failure);
  if (sample) {
    publish(self, sample);
    return TRUE;
  }
  if (failure && !self->lost && !g_cancellable_is_cancelled(self->quit))
    note_loss(self, failure);
  g_clear_pointer(&self->connection, pxw_source_free);
  return failure != NULL;
}

static gpointer capture(gpointer data)
{
  LiveSource *self = data;
  while (!g_cancellable_is_cancelled(self->quit)) {
    if (!self->connection)
      reconnect(self);
    else if (!capture_frame(self))
      break;
  }
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->ended = TRUE;
  g_cond_broadcast(&self->changed);
  return NULL;
}

static gboolean is_live_ready(PxwSource *source)
{
  LiveSource *self = (LiveSource *)source;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return self->newest || self->ended;
}

static PxwSample *read_live(PxwSource *source, GCancellable *cancellable, GError **error)
{
  LiveSource *self = (LiveSource *)source;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  while (!self->newest && !self->ended) {
    if (!pxw_check_canceled(cancellable, error))
      return NULL;
    g_cond_wait_until(&self->changed, &self->lock,
                      g_get_monotonic_time() + GST_TIME_AS_USECONDS(PXW_POLL_INTERVAL));
  }
  if (self->newest)
    self->newest->index = self->n_read++;
  return g_steal_pointer(&self->newest);
}

static void clear_live(PxwSource *source)
{
  LiveSource *self = (LiveSource *)source;
  g_mutex_lock(&self->lock);
  g_cancellable_cancel(self->quit);
  g_cond_broadcast(&self->changed);
  g_mutex_unlock(&self->lock);
  g_thread_join(self->thread);

  g_clear_pointer(&self->newest, pxw_sample_free);
  g_clear_pointer(&self->connection, pxw_source_free);
  g_object_unref(self->quit);
  g_cond_clear(&self->changed);
  g_mutex_clear(&self->lock);
  g_free(self->argument);
}

/* Takes `connection`. */
static PxwSource *keep_alive(PxwSource *connection, const PxwSourceRequest *request)
{
  static const PxwSourceClass class = {
      .read = read_live,
      .is_ready = is_live_ready,
      .clear = clear_live,
  };
  LiveSource *self = pxw_source_new(sizeof *self, &class, request->name, request->options);
  self->base.info = connection->info;
  self->origin = request->origin;
  self->argument = g_strdup(request->argument);
  self->connection = connection;
  self->quit = g_cancellable_new();
  g_mutex_init(&self->lock);
  g_cond_init(&self->changed);
  self->thread = g_thread_new("pixweld-capture", capture, self);
  return &self->base;
}

PxwSource *pxw_stream_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                  GError **error)
{
  /* By its whole name from here on, so that no other camera turns on when this one is unplugged. */
  PxwSourceRequest exact = *request;
  g_autofree char *camera = NULL;
  if (request->origin == PXW_ORIGIN_CAMERA) {
    exact.argument = camera = pxw_camera_find(request->argument, error);
    if (!camera)
      return NULL;
  }
  PxwSource *source = open_connection(&exact, cancellable, error);
  return source && source->info.live ? keep_alive(source, &exact) : source;
}
