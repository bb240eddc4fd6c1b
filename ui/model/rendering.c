#include "model/rendering.h"

#include <glib/gi18n.h>

struct _PxwRendering {
  GObject parent_instance;
  PxwRenderOrder order;
  GStringChunk *strings; /* of the order */
  PxwGraph *graph;
  GCancellable *cancellable;

  GMutex mutex; /* for the rest */
  PxwJobProgress progress;
  GString *notices;
};

G_DEFINE_FINAL_TYPE(PxwRendering, pxw_rendering, G_TYPE_OBJECT)

static void on_progress(const PxwJobProgress *progress, gpointer data)
{
  PxwRendering *self = data;
  g_mutex_lock(&self->mutex);
  self->progress = *progress;
  g_mutex_unlock(&self->mutex);
}

static void on_notice(const char *message, gpointer data)
{
  PxwRendering *self = data;
  g_mutex_lock(&self->mutex);
  g_string_append_printf(self->notices, "\n%s", message);
  g_mutex_unlock(&self->mutex);
}

static void run(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  PxwRendering *self = source;
  PxwJobOptions job = pxw_render_order_make_job(&self->order, self->graph);
  job.progress = on_progress;
  job.progress_data = self;
  job.notifier = (PxwNotifier){on_notice, self};

  PxwJobReport report;
  GError *error = NULL;
  gboolean succeeded = pxw_job_run(&job, self->cancellable, &report, &error);
  pxw_render_order_clear_job(&job);
  if (!succeeded) {
    g_task_return_error(task, error);
    return;
  }
  gulong frames = report.frames;
  g_autofree char *summary = g_strdup_printf(
      ngettext("Rendered %lu frame in %.1f s.", "Rendered %lu frames in %.1f s.", frames), frames,
      report.seconds);
  g_task_return_pointer(task, g_strconcat(summary, self->notices->str, NULL), g_free);
}

static const char *keep(PxwRendering *self, const char *text)
{
  return text ? g_string_chunk_insert(self->strings, text) : NULL;
}

PxwRendering *pxw_rendering_start(const PxwRenderOrder *order, PxwGraph *graph,
                                  GAsyncReadyCallback callback, gpointer data)
{
  PxwRendering *self = g_object_new(PXW_TYPE_RENDERING, NULL);
  self->order = *order;
  self->order.target = keep(self, order->target);
  self->order.codec = keep(self, order->codec);
  self->order.device = keep(self, order->device);
  self->graph = pxw_graph_ref(graph);

  /* The task gets no cancellable: canceling ends a camera's recording, which is a success. */
  g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
  g_task_run_in_thread(task, run);
  return self;
}

void pxw_rendering_cancel(PxwRendering *self)
{
  g_cancellable_cancel(self->cancellable);
}

PxwJobProgress pxw_rendering_get_progress(PxwRendering *self)
{
  g_mutex_lock(&self->mutex);
  PxwJobProgress progress = self->progress;
  g_mutex_unlock(&self->mutex);
  return progress;
}

char *pxw_rendering_finish(PxwRendering *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer(G_TASK(result), error);
}

static void pxw_rendering_finalize(GObject *object)
{
  PxwRendering *self = PXW_RENDERING(object);
  g_string_chunk_free(self->strings);
  pxw_graph_unref(self->graph);
  g_object_unref(self->cancellable);
  g_mutex_clear(&self->mutex);
  g_string_free(self->notices, TRUE);
  G_OBJECT_CLASS(pxw_rendering_parent_class)->finalize(object);
}

static void pxw_rendering_class_init(PxwRenderingClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = pxw_rendering_finalize;
}

static void pxw_rendering_init(PxwRendering *self)
{
  self->strings = g_string_chunk_new(0);
  self->cancellable = g_cancellable_new();
  g_mutex_init(&self->mutex);
  self->notices = g_string_new(NULL);
}
