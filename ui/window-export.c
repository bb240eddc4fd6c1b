/* Export as C and Export as Bundle: asks for a folder, and writes there on another thread. */
#include "window-private.h"

#include <glib/gi18n.h>

#include "export/export.h"
#include "widgets.h"

typedef struct {
  PxwGraph *graph;
  PxwExportKind kind;
  char *name, *folder;
} Job;

static void free_job(gpointer data)
{
  Job *job = data;
  pxw_graph_unref(job->graph);
  g_free(job->name);
  g_free(job->folder);
  g_free(job);
}

static void run_job(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  const PxwExportOptions options = {.kind = job->kind, .name = job->name, .targets_unseen = TRUE};
  GError *error = NULL;
  if (pxw_export(job->graph, &options, job->folder, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void on_exported(GObject *application, GAsyncResult *result, gpointer data)
{
  g_autoptr(PxwWindow) self = data;
  const Job *job = g_task_get_task_data(G_TASK(result));
  g_autoptr(GError) error = NULL;
  gboolean exported = g_task_propagate_boolean(G_TASK(result), &error);
  g_application_release(G_APPLICATION(application));
  if (!gtk_widget_get_realized(GTK_WIDGET(self)))
    return;
  if (!exported) {
    pxw_window_show_error(self, _("Could Not Export the Graph"), error->message);
    return;
  }
  g_autofree char *shown = g_filename_display_basename(job->folder);
  g_autofree char *message = g_strdup_printf(_("Exported to “%s”"), shown);
  pxw_workspace_tell(self->workspace, message);
}

static void start_job(PxwWindow *self, PxwExportKind kind, const char *parent)
{
  Job *job = g_new(Job, 1);
  *job = (Job){pxw_graph_ref(pxw_workspace_get_file_graph(self->workspace)), kind,
               pxw_export_make_title(pxw_workspace_get_title(self->workspace))};
  g_autofree char *child = g_strconcat(job->name, kind == PXW_EXPORT_C ? "-c" : "-bundle", NULL);
  job->folder = g_build_filename(parent, child, NULL);

  /* Closing the window must not cut a copy short. */
  GApplication *application = G_APPLICATION(gtk_window_get_application(GTK_WINDOW(self)));
  g_application_hold(application);
  g_autoptr(GTask) task = g_task_new(application, NULL, on_exported, g_object_ref(self));
  g_task_set_task_data(task, job, free_job);
  g_task_run_in_thread(task, run_job);
}

static gboolean check_graph(PxwWindow *self)
{
  g_autoptr(GError) error = NULL;
  if (!pxw_graph_check(pxw_workspace_get_file_graph(self->workspace), &error)) {
    g_autofree char *reason = pxw_window_explain(self, error);
    pxw_window_show_error(self, _("Could Not Export the Graph"), reason);
    return FALSE;
  }
  if (pxw_workspace_is_trusted(self->workspace))
    return TRUE;
  pxw_window_review_trust(self);
  return FALSE;
}

/* The graph follows its file, so it may have changed while the chooser was open. */
static void on_folder_chosen(PxwWindow *self, int response, GObject *chooser)
{
  PxwExportKind kind = GPOINTER_TO_INT(g_object_get_data(chooser, "kind"));
  g_autoptr(GFile) parent = pxw_window_take_choice(self, response);
  if (!parent || !check_graph(self))
    return;
  if (g_file_peek_path(parent))
    start_job(self, kind, g_file_peek_path(parent));
  else
    pxw_window_show_error(self, _("Could Not Export the Graph"),
                          _("Choose a folder on this computer."));
}

void pxw_window_export(PxwWindow *self, const char *kind)
{
  pxw_window_commit_typing(self);
  if (!check_graph(self))
    return;
  gboolean as_c = g_str_equal(kind, "c");
  GtkFileChooser *chooser = pxw_window_prepare_chooser(
      self, as_c ? _("Export as C") : _("Export as Bundle"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
      G_CALLBACK(on_folder_chosen));
  g_object_set_data(G_OBJECT(chooser), "kind",
                    GINT_TO_POINTER(as_c ? PXW_EXPORT_C : PXW_EXPORT_BUNDLE));
  gtk_file_chooser_native_set_accept_label(GTK_FILE_CHOOSER_NATIVE(chooser), _("_Export Here"));
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
