#include "player/preview-sources.h"

typedef struct {
  PxwScene *scene; /* owns `input` */
  const PxwSceneInput *input;
  PxwSource *source;
  PxwSceneSources *owner;
  char *outage; /* why it gives no frames, or NULL */
} OpenSource;

struct PxwSceneSources {
  GPtrArray *open; /* of OpenSource, in the order of the scene's inputs */
  PxwFeed *feed;
  PxwSource *clock;    /* the one that set the clock when all were last open */
  gboolean clock_lost; /* it has been closed since, or there has been none */

  void (*changed)(gpointer data);
  gpointer data;
  GMutex lock;    /* guards the next, and each `outage` */
  GQueue outages; /* of the texts */
};

static void set_outage(const char *message, gpointer data)
{
  OpenSource *open = data;
  PxwSceneSources *self = open->owner;
  g_mutex_lock(&self->lock);
  g_queue_remove(&self->outages, open->outage);
  g_free(open->outage);
  open->outage = g_strdup(message);
  if (message)
    g_queue_push_tail(&self->outages, open->outage);
  g_mutex_unlock(&self->lock);
  self->changed(self->data);
}

gboolean pxw_scene_sources_check_outage(PxwSceneSources *self, GError **error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  const char *message = g_queue_peek_head(&self->outages);
  return !message || pxw_fail_file(error, "%s", message);
}

static void close_source(gpointer data)
{
  OpenSource *open = data;
  if (!open)
    return;
  g_clear_pointer(&open->source, pxw_source_free);
  if (open->outage)
    set_outage(NULL, open);
  pxw_scene_unref(open->scene);
  g_free(open);
}

PxwSceneSources *pxw_scene_sources_new(void (*changed)(gpointer data), gpointer data)
{
  PxwSceneSources *self = g_new0(PxwSceneSources, 1);
  self->changed = changed;
  self->data = data;
  g_mutex_init(&self->lock);
  self->open = g_ptr_array_new_with_free_func(close_source);
  return self;
}

void pxw_scene_sources_close(PxwSceneSources *self)
{
  g_clear_pointer(&self->feed, pxw_feed_free);
  g_ptr_array_set_size(self->open, 0);
  self->clock = NULL;
  self->clock_lost = TRUE;
}

void pxw_scene_sources_free(PxwSceneSources *self)
{
  pxw_scene_sources_close(self);
  g_ptr_array_unref(self->open);
  g_mutex_clear(&self->lock);
  g_free(self);
}

/* Tells the feed of those that are open. */
static void update_feed(PxwSceneSources *self, const PxwScene *scene)
{
  g_autofree PxwFeedInput *inputs = g_new0(PxwFeedInput, self->open->len + 1);
  guint count = 0;
  for (guint i = 0; i < self->open->len; i++) {
    const OpenSource *open = self->open->pdata[i];
    const PxwSceneInput *input = scene->inputs->pdata[i];
    if (open)
      inputs[count++] = (PxwFeedInput){.source = open->source, .loop = input->loop};
  }
  pxw_feed_set_inputs(self->feed, inputs, count);
}

/* The index of the source that can serve `input`, or -1. */
static int find_match(const GPtrArray *candidates, const PxwSceneInput *input)
{
  for (guint i = 0; i < candidates->len; i++) {
    const OpenSource *open = candidates->pdata[i];
    if (open && pxw_scene_input_same_source(open->input, input))
      return (int)i;
  }
  return -1;
}

static gboolean keeps_any(const PxwSceneSources *self, const PxwScene *scene)
{
  for (guint i = 0; i < scene->inputs->len; i++)
    if (find_match(self->open, scene->inputs->pdata[i]) >= 0)
      return TRUE;
  return FALSE;
}

/* Leaves NULL where a source has yet to be opened. Closing comes first, as a camera cannot be open
 * twice. */
static void keep_matches(PxwSceneSources *self, const PxwScene *scene)
{
  g_autoptr(GPtrArray) leaving = self->open;
  self->open = g_ptr_array_new_with_free_func(close_source);
  for (guint i = 0; i < scene->inputs->len; i++) {
    int match = find_match(leaving, scene->inputs->pdata[i]);
    g_ptr_array_add(self->open, match < 0 ? NULL : g_ptr_array_steal_index(leaving, match));
  }
  for (guint i = 0; i < leaving->len; i++) {
    const OpenSource *open = leaving->pdata[i];
    if (open && open->source == self->clock) {
      self->clock = NULL;
      self->clock_lost = TRUE;
    }
  }
  update_feed(self, scene);
}

static OpenSource *open_source(PxwSceneSources *self, PxwScene *scene, const PxwSceneInput *input,
                               GCancellable *cancellable, GError **error)
{
  OpenSource *open = g_new(OpenSource, 1);
  *open = (OpenSource){.scene = pxw_scene_ref(scene), .input = input, .owner = self};
  PxwSourceOptions options = {
      .folder = input->folder,
      .raw = input->raw,
      .outage = {.func = set_outage, .data = open},
  };
  pxw_input_mode_apply(input->mode, &options);
  open->source = pxw_source_open(input->source, &options, cancellable, error);
  if (!open->source)
    g_clear_pointer(&open, close_source);
  return open;
}

gboolean pxw_scene_sources_open(PxwSceneSources *self, PxwScene *scene, gboolean *restarted,
                                GCancellable *cancellable, GError **error)
{
  gboolean afresh = !keeps_any(self, scene);
  if (afresh) {
    pxw_scene_sources_close(self);
    self->feed = pxw_feed_new((PxwRatio){0, 0});
  }
  keep_matches(self, scene);
  for (guint i = 0; i < self->open->len; i++) {
    if (!self->open->pdata[i])
      self->open->pdata[i] = open_source(self, scene, scene->inputs->pdata[i], cancellable, error);
    if (!self->open->pdata[i])
      return FALSE;
  }
  update_feed(self, scene);

  PxwSource *clock = pxw_feed_get_clock(self->feed);
  *restarted = self->clock_lost || clock != self->clock;
  if (*restarted && !afresh && !pxw_feed_seek(self->feed, 0, cancellable, error))
    return FALSE;
  self->clock = clock;
  self->clock_lost = FALSE;
  return TRUE;
}

const char *pxw_scene_sources_find_closed(const PxwSceneSources *self, const PxwScene *scene)
{
  guint index;
  if (!g_ptr_array_find(self->open, NULL, &index))
    return NULL;
  return ((const PxwSceneInput *)scene->inputs->pdata[index])->node;
}

PxwFeed *pxw_scene_sources_get_feed(const PxwSceneSources *self)
{
  return self->feed;
}

PxwSourceInfo pxw_scene_sources_describe(const PxwSceneSources *self)
{
  PxwSourceInfo copy = {
      .format.opaque = true,
      .pixel_aspect = {1, 1},
      .depth = 8,
      .rate = pxw_feed_get_rate(self->feed),
  };
  if (self->open->len == 0)
    return copy;
  const OpenSource *main_input = self->open->pdata[0];
  const PxwSourceInfo *info = pxw_source_get_info(main_input->source);
  copy.format = info->format;
  copy.pixel_aspect = info->pixel_aspect;
  copy.depth = info->depth;
  copy.color = info->color;
  copy.color.profile = NULL;
  return copy;
}
