#include "render/render-dialog.h"

#include <glib/gi18n.h>

#include "model/rendering.h"
#include "render/render-form.h"
#include "viewer/error-words.h"
#include "widgets.h"

#define PROGRESS_MS 150

struct _PxwRenderDialog {
  AdwWindow parent_instance;
  PxwRenderForm *form;
  GtkButton *close, *start;
  GtkProgressBar *progress;
  GtkLabel *message;

  PxwWorkspace *workspace;
  PxwPlayback *playback;
  gboolean was_playing;
  PxwRendering *rendering; /* NULL at rest */
  guint ticker;
};

G_DEFINE_FINAL_TYPE(PxwRenderDialog, pxw_render_dialog, ADW_TYPE_WINDOW)

/* `style` is a class such as "error", or NULL. */
static void say(PxwRenderDialog *self, const char *text, const char *style)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  gtk_label_set_text(self->message, valid);
  gtk_widget_set_css_classes(GTK_WIDGET(self->message), (const char *[]){style, NULL});
  gtk_widget_set_visible(GTK_WIDGET(self->message), *text != '\0');
}

static void complain(PxwRenderDialog *self, const GError *error)
{
  const char *path = pxw_document_get_path(pxw_workspace_get_file_document(self->workspace));
  g_autofree char *words = pxw_words_for_error(error, path);
  say(self, words, "error");
}

static const PxwRenderOrder *get_order(PxwRenderDialog *self, GError **error)
{
  PxwGraph *graph = pxw_workspace_get_file_graph(self->workspace);
  if (!pxw_graph_check(graph, error))
    return NULL;
  if (!pxw_workspace_is_trusted(self->workspace))
    pxw_fail_usage(error, _("This graph needs your permission to run"));
  else if (!pxw_render_order_find_output(graph))
    pxw_fail_usage(error, _("Wire a picture to an output node first."));
  else
    return pxw_render_form_get_order(self->form, error);
  return NULL;
}

static void update(PxwRenderDialog *self)
{
  gboolean busy = self->rendering != NULL;
  g_autoptr(GError) error = NULL;
  gboolean ready = !busy && get_order(self, &error);
  gboolean replacing = ready && pxw_render_form_would_replace(self->form);

  gtk_widget_set_sensitive(GTK_WIDGET(self->form), !busy);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), busy);
  gtk_button_set_label(self->close, busy ? _("_Cancel") : _("_Close"));
  gtk_button_set_label(self->start, replacing ? _("_Replace") : _("_Render"));
  gtk_widget_set_sensitive(GTK_WIDGET(self->start), ready);
  pxw_widget_set_class(self->start, "suggested-action", !replacing);
  pxw_widget_set_class(self->start, "destructive-action", replacing);
  if (error)
    complain(self, error);
  else
    say(self, replacing ? _("That file exists, and will be replaced.") : "", "warning");
}

static gboolean show_progress(gpointer data)
{
  PxwRenderDialog *self = data;
  PxwJobProgress progress = pxw_rendering_get_progress(self->rendering);
  long frames = progress.frames, total = MAX(progress.total, progress.frames);
  gboolean measurable = frames > 0 && progress.total > 0;
  g_autofree char *text = measurable   ? g_strdup_printf(_("Frame %ld of %ld"), frames, total)
                          : frames > 0 ? g_strdup_printf(_("Frame %ld"), frames)
                                       : g_strdup(_("Preparing…"));
  gtk_progress_bar_set_text(self->progress, text);
  if (measurable)
    gtk_progress_bar_set_fraction(self->progress, (double)frames / (double)total);
  else
    gtk_progress_bar_pulse(self->progress);
  return G_SOURCE_CONTINUE;
}

static void come_to_rest(PxwRenderDialog *self)
{
  g_clear_handle_id(&self->ticker, g_source_remove);
  g_clear_object(&self->rendering);
  if (self->was_playing)
    pxw_playback_set_playing(self->playback, TRUE);
}

static void on_rendered(GObject *rendering, GAsyncResult *result, gpointer data)
{
  g_autoptr(PxwRenderDialog) self = data;
  g_autoptr(GError) error = NULL;
  g_autofree char *summary = pxw_rendering_finish(PXW_RENDERING(rendering), result, &error);
  g_application_release(g_application_get_default());
  if (!self->rendering)
    return; /* the dialog is gone */

  come_to_rest(self);
  update(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->close));
  if (summary)
    say(self, summary, "success");
  else if (g_error_matches(error, PXW_ERROR, PXW_ERROR_CANCELED))
    say(self, _("Canceled. No file was written."), NULL);
  else
    say(self, error->message, "error");
}

static void on_start(PxwRenderDialog *self)
{
  const PxwRenderOrder *order = self->rendering ? NULL : get_order(self, NULL);
  if (!order)
    return;
  const PxwPreviewStatus *status = pxw_playback_get_status(self->playback);
  self->was_playing = status->playing && !status->recording;
  if (self->was_playing)
    pxw_playback_set_playing(self->playback, FALSE); /* leaves the device to the job */

  /* The program outlasts the job, which clears up after itself. */
  g_application_hold(g_application_get_default());
  self->rendering = pxw_rendering_start(order, pxw_workspace_get_file_graph(self->workspace),
                                        on_rendered, g_object_ref(self));
  self->ticker = g_timeout_add(PROGRESS_MS, show_progress, self);
  show_progress(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->close));
  update(self);
}

static gboolean pxw_render_dialog_close_request(GtkWindow *window)
{
  PxwRenderDialog *self = PXW_RENDER_DIALOG(window);
  if (!self->rendering)
    return GTK_WINDOW_CLASS(pxw_render_dialog_parent_class)->close_request(window);
  pxw_rendering_cancel(self->rendering);
  return GDK_EVENT_STOP;
}

/* The dialog can also go with its parent. */
static void pxw_render_dialog_unrealize(GtkWidget *widget)
{
  PxwRenderDialog *self = PXW_RENDER_DIALOG(widget);
  if (self->rendering) {
    pxw_rendering_cancel(self->rendering);
    come_to_rest(self);
    /* The job keeps the dialog alive for longer than the parent, which GTK would then touch. */
    gtk_window_set_transient_for(GTK_WINDOW(self), NULL);
  }
  GTK_WIDGET_CLASS(pxw_render_dialog_parent_class)->unrealize(widget);
}

static void pxw_render_dialog_finalize(GObject *object)
{
  PxwRenderDialog *self = PXW_RENDER_DIALOG(object);
  g_object_unref(self->workspace);
  g_object_unref(self->playback);
  G_OBJECT_CLASS(pxw_render_dialog_parent_class)->finalize(object);
}

static void pxw_render_dialog_class_init(PxwRenderDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = pxw_render_dialog_finalize;
  widget_class->unrealize = pxw_render_dialog_unrealize;
  GTK_WINDOW_CLASS(klass)->close_request = pxw_render_dialog_close_request;

  g_type_ensure(PXW_TYPE_RENDER_FORM);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PXW_RESOURCE("render/render-dialog.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwRenderDialog, form);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderDialog, close);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderDialog, start);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderDialog, progress);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderDialog, message);
  gtk_widget_class_bind_template_callback(widget_class, update);
  gtk_widget_class_bind_template_callback(widget_class, on_start);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pxw_render_dialog_init(PxwRenderDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

void pxw_render_dialog_present(GtkWindow *parent, PxwWorkspace *workspace, PxwPlayback *playback)
{
  PxwRenderDialog *self = g_object_new(PXW_TYPE_RENDER_DIALOG, "transient-for", parent, NULL);
  self->workspace = g_object_ref(workspace);
  self->playback = g_object_ref(playback);
  pxw_render_form_set_graph(self->form, workspace, playback);
  gtk_window_present(GTK_WINDOW(self));
}
