#include "player/preview-lookout.h"

#include <glib/gi18n-lib.h>

#include "player/preview-glance.h"
#include "player/preview-tape.h"

/* While pictures keep coming, a view rests for so many times as long as it took, within limits. */
#define REST_FACTOR 5
#define MAX_REST (2 * G_TIME_SPAN_SECOND)
#define ROUGH_SCOPE_WIDTH 480

/* The most urgent first. */
typedef enum {
  VIEW_PROBE,
  VIEW_SCOPE,
  VIEW_THUMBNAILS,
  N_VIEWS,
} View;

static const GTimeSpan min_rests[N_VIEWS] = {
    [VIEW_PROBE] = 100 * G_TIME_SPAN_MILLISECOND,
    [VIEW_SCOPE] = 40 * G_TIME_SPAN_MILLISECOND,
    [VIEW_THUMBNAILS] = 250 * G_TIME_SPAN_MILLISECOND,
};

typedef struct {
  const char *scope; /* interned, or NULL */
  gboolean probing;
  int probe_x, probe_y;
  gboolean thumbnails;
} Wishes;

/* What the thread works from while it does not hold the lock. */
typedef struct {
  PxwSight sight;
  Wishes wishes;
  gboolean settled;
} Task;

struct PxwLookout {
  void (*changed)(gpointer data);
  gpointer data;
  GThread *thread;

  GMutex lock; /* guards this block */
  GCond wake;
  gboolean quit;
  Task latest;
  GQueue snapshot_paths;
  guint drawn[N_VIEWS]; /* the serial of the sight that each view shows, or 0 */
  gint64 rests_until[N_VIEWS];
  gboolean scope_is_rough;
  PxwLookoutNews news;

  /* The thread's own. */
  PxwEngine *engine;
  guint take; /* of the engine's last moment */
  PxwPatch *patch;
  guint patch_serial;
  PxwScene *thumbnail_scene;
  GPtrArray *thumbnail_nodes;
};

static PxwSight copy_sight(const PxwSight *sight)
{
  if (!sight || !sight->moment)
    return (PxwSight){0};
  PxwSight copy = *sight;
  copy.moment = pxw_moment_copy(sight->moment, sight->moment->scene);
  pxw_device_ref(copy.device);
  return copy;
}

static void clear_sight(PxwSight *sight)
{
  g_clear_pointer(&sight->moment, pxw_moment_free);
  g_clear_pointer(&sight->device, pxw_device_unref);
}

static void free_snapshot(gpointer data)
{
  PxwSnapshot *snapshot = data;
  g_free(snapshot->path);
  g_clear_error(&snapshot->error);
  g_free(snapshot);
}

void pxw_lookout_news_clear(PxwLookoutNews *news)
{
  g_clear_pointer(&news->scope, pxw_pixels_unref);
  g_clear_pointer(&news->probe, pxw_probe_unref);
  g_clear_pointer(&news->thumbnails, g_hash_table_unref);
  g_queue_clear_full(&news->snapshots, free_snapshot);
}

static void close_engine(PxwLookout *self)
{
  g_clear_pointer(&self->patch, pxw_patch_free);
  g_clear_pointer(&self->thumbnail_nodes, g_ptr_array_unref);
  g_clear_pointer(&self->thumbnail_scene, pxw_scene_unref);
  g_clear_pointer(&self->engine, pxw_engine_free);
}

static PxwEngine *get_own_engine(PxwLookout *self, const PxwSight *sight, GError **error)
{
  if (self->engine && pxw_engine_get_device(self->engine) != sight->device)
    close_engine(self);
  if (!self->engine)
    self->engine = pxw_engine_new(sight->device, PXW_ENGINE_UNFUSED, error);
  if (self->engine && self->take != sight->moment->take)
    pxw_engine_forget_past(self->engine);
  self->take = sight->moment->take;
  return self->engine;
}

/* An engine that draws the sight as the painter did; hand it to return_engine(). A painter's may
 * have moved on, and then the sight does too. */
static PxwEngine *borrow_engine(PxwLookout *self, PxwSight *sight, GError **error)
{
  PxwEngine *lent = sight->painter ? pxw_painter_lend(sight->painter, &sight->moment) : NULL;
  return lent ? lent : get_own_engine(self, sight, error);
}

static void return_engine(const PxwLookout *self, const PxwSight *sight, const PxwEngine *engine)
{
  if (engine && engine != self->engine)
    pxw_painter_take_back(sight->painter);
}

static gboolean has_patch(const PxwLookout *self, const Task *task)
{
  return self->patch && self->patch_serial == task->sight.serial &&
         pxw_patch_holds(self->patch, task->wishes.probe_x, task->wishes.probe_y);
}

static void draw_probe(PxwLookout *self, Task *task)
{
  int x = task->wishes.probe_x, y = task->wishes.probe_y;
  if (!has_patch(self, task)) {
    g_clear_pointer(&self->patch, pxw_patch_free);
    PxwEngine *engine = borrow_engine(self, &task->sight, NULL);
    self->patch = engine ? pxw_glance_patch(engine, task->sight.moment, x, y) : NULL;
    self->patch_serial = task->sight.serial;
    return_engine(self, &task->sight, engine);
  }
  PxwProbe *probe = self->patch ? pxw_patch_probe(self->patch, x, y) : NULL;

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_clear_pointer(&self->news.probe, pxw_probe_unref);
  self->news.probe = probe;
  self->news.new_probe = TRUE;
}

static void draw_scope(PxwLookout *self, Task *task)
{
  const PxwImageInfo *info = &task->sight.info;
  int reduction = !task->settled && info->scalable ? info->width / ROUGH_SCOPE_WIDTH : 1;
  PxwEngine *engine = borrow_engine(self, &task->sight, NULL);
  g_autoptr(PxwPixels) scope =
      engine ? pxw_glance_scope(engine, task->sight.moment, task->wishes.scope, reduction) : NULL;
  return_engine(self, &task->sight, engine);

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (task->wishes.scope != self->latest.wishes.scope)
    return;
  g_clear_pointer(&self->news.scope, pxw_pixels_unref);
  self->news.scope = g_steal_pointer(&scope);
  self->news.new_scope = TRUE;
  self->scope_is_rough = reduction > 1;
}

static void draw_thumbnails(PxwLookout *self, Task *task)
{
  const PxwMoment *moment = task->sight.moment;
  PxwEngine *engine = get_own_engine(self, &task->sight, NULL);
  if (!engine)
    return;
  if (self->thumbnail_scene != moment->scene) {
    g_clear_pointer(&self->thumbnail_nodes, g_ptr_array_unref);
    g_clear_pointer(&self->thumbnail_scene, pxw_scene_unref);
    self->thumbnail_scene = pxw_scene_ref(moment->scene);
    self->thumbnail_nodes = pxw_glance_list_nodes(moment->scene);
  }
  GHashTable *thumbnails = pxw_glance_thumbnails(engine, moment, self->thumbnail_nodes);

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_clear_pointer(&self->news.thumbnails, g_hash_table_unref);
  self->news.thumbnails = thumbnails;
}

/* Takes `path` over. */
static void save_snapshot(PxwLookout *self, PxwSight *sight, char *path)
{
  PxwSnapshot *snapshot = g_new0(PxwSnapshot, 1);
  snapshot->path = path;
  PxwEngine *engine = sight->moment ? borrow_engine(self, sight, &snapshot->error) : NULL;
  if (engine)
    pxw_tape_save_frame(engine, sight->moment, path, &snapshot->error);
  else if (!sight->moment)
    pxw_fail_file(&snapshot->error, _("There is no picture yet."));
  return_engine(self, sight, engine);

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_queue_push_tail(&self->news.snapshots, snapshot);
}

static gboolean is_wanted(const Task *task, View view)
{
  /* During a drag the device is all the main picture's. */
  if (view == VIEW_THUMBNAILS)
    return task->wishes.thumbnails && (task->settled || task->sight.playing);
  return view == VIEW_PROBE ? task->wishes.probing : task->wishes.scope != NULL;
}

/* N_VIEWS if none is. */
static View find_due_view(const PxwLookout *self)
{
  const Task *task = &self->latest;
  for (View view = 0; task->sight.moment && !self->quit && view < N_VIEWS; view++) {
    gboolean stale = self->drawn[view] != task->sight.serial ||
                     (view == VIEW_SCOPE && self->scope_is_rough && task->settled);
    if (stale && is_wanted(task, view) &&
        (task->settled || g_get_monotonic_time() >= self->rests_until[view]))
      return view;
  }
  return N_VIEWS;
}

/* Called with the lock, which it lets go of while it works. FALSE if there is nothing to do. */
static gboolean do_next_task(PxwLookout *self)
{
  static void (*const draw[N_VIEWS])(PxwLookout *, Task *) = {
      [VIEW_PROBE] = draw_probe, [VIEW_SCOPE] = draw_scope, [VIEW_THUMBNAILS] = draw_thumbnails};
  char *path = g_queue_pop_head(&self->snapshot_paths);
  View view = path ? N_VIEWS : find_due_view(self);
  if (!path && view == N_VIEWS)
    return FALSE;
  Task task = self->latest;
  task.sight = copy_sight(&self->latest.sight);
  if (!path)
    self->drawn[view] = task.sight.serial;
  g_mutex_unlock(&self->lock);

  gint64 start = g_get_monotonic_time();
  if (path)
    save_snapshot(self, &task.sight, path);
  else
    draw[view](self, &task);
  gint64 end = g_get_monotonic_time();
  if (self->engine)
    pxw_engine_release_inputs(self->engine);
  clear_sight(&task.sight);
  self->changed(self->data);

  g_mutex_lock(&self->lock);
  if (view < N_VIEWS)
    self->rests_until[view] = end + CLAMP((end - start) * REST_FACTOR, min_rests[view], MAX_REST);
  return TRUE;
}

static gpointer run(gpointer data)
{
  PxwLookout *self = data;
  g_mutex_lock(&self->lock);
  while (!self->quit || self->snapshot_paths.length > 0)
    if (!do_next_task(self))
      g_cond_wait(&self->wake, &self->lock);
  g_mutex_unlock(&self->lock);
  close_engine(self);
  return NULL;
}

PxwLookout *pxw_lookout_new(void (*changed)(gpointer data), gpointer data)
{
  PxwLookout *self = g_new0(PxwLookout, 1);
  self->changed = changed;
  self->data = data;
  g_mutex_init(&self->lock);
  g_cond_init(&self->wake);
  self->thread = g_thread_new("pxw-lookout", run, self);
  return self;
}

static void unlock_and_wake(PxwLookout *self)
{
  g_cond_signal(&self->wake);
  g_mutex_unlock(&self->lock);
}

void pxw_lookout_stop(PxwLookout *self)
{
  g_mutex_lock(&self->lock);
  self->quit = TRUE;
  unlock_and_wake(self);
  g_thread_join(self->thread);
}

void pxw_lookout_free(PxwLookout *self)
{
  clear_sight(&self->latest.sight);
  pxw_lookout_news_clear(&self->news);
  g_cond_clear(&self->wake);
  g_mutex_clear(&self->lock);
  g_free(self);
}

void pxw_lookout_set_scope(PxwLookout *self, const char *type)
{
  type = g_intern_string(type);
  g_mutex_lock(&self->lock);
  if (self->latest.wishes.scope != type) {
    self->drawn[VIEW_SCOPE] = 0;
    self->news.new_scope = FALSE;
  }
  self->latest.wishes.scope = type;
  unlock_and_wake(self);
}

void pxw_lookout_set_probe(PxwLookout *self, int x, int y)
{
  g_mutex_lock(&self->lock);
  Wishes *wishes = &self->latest.wishes;
  if (!wishes->probing || wishes->probe_x != x || wishes->probe_y != y)
    self->drawn[VIEW_PROBE] = 0;
  wishes->probing = x >= 0 && y >= 0;
  wishes->probe_x = x;
  wishes->probe_y = y;
  unlock_and_wake(self);
}

void pxw_lookout_set_thumbnails(PxwLookout *self, gboolean wanted)
{
  g_mutex_lock(&self->lock);
  if (!self->latest.wishes.thumbnails)
    self->drawn[VIEW_THUMBNAILS] = 0;
  self->latest.wishes.thumbnails = wanted;
  unlock_and_wake(self);
}

void pxw_lookout_take_snapshot(PxwLookout *self, const char *path)
{
  g_mutex_lock(&self->lock);
  g_queue_push_tail(&self->snapshot_paths, g_strdup(path));
  unlock_and_wake(self);
}

void pxw_lookout_offer(PxwLookout *self, const PxwSight *sight)
{
  PxwSight copy = copy_sight(sight);
  g_mutex_lock(&self->lock);
  PxwSight before = self->latest.sight;
  self->latest.sight = copy;
  self->latest.settled &= before.serial == copy.serial;
  unlock_and_wake(self);
  clear_sight(&before);
}

void pxw_lookout_settle(PxwLookout *self)
{
  g_mutex_lock(&self->lock);
  self->latest.settled = TRUE;
  unlock_and_wake(self);
}

PxwLookoutNews pxw_lookout_take_news(PxwLookout *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  PxwLookoutNews news = self->news;
  self->news = (PxwLookoutNews){0};
  news.new_probe &= self->latest.wishes.probing;
  if (!self->latest.wishes.thumbnails)
    g_clear_pointer(&news.thumbnails, g_hash_table_unref);
  return news;
}
