#include "render/render-form.h"

#include <glib/gi18n.h>

#include "media/codec-list.h"
#include "media/path.h"
#include "model/paths.h"
#include "widgets.h"

/* For a picture that moves but has no end. */
#define USUAL_FRAMES "300"

struct _PxwRenderForm {
  GtkBox parent_instance;
  GtkEditable *file, *first, *end, *quality;
  AdwComboRow *codec;
  GtkStringList *codecs;
  GtkLabel *command;
  GtkWidget *copy, *save_hint;
  GtkFileChooserNative *chooser;

  PxwWorkspace *workspace;
  char *folder; /* that a relative name starts from */
  char *target, *device;
  PxwTargetKind kind;
  PxwRenderOrder order;
  GError *error;
};

G_DEFINE_FINAL_TYPE(PxwRenderForm, pxw_render_form, GTK_TYPE_BOX)

static guint changed_signal;

/* Its index in the list of codecs, or -1 for "Automatic". */
static int get_codec(PxwRenderForm *self)
{
  return (int)adw_combo_row_get_selected(self->codec) - 1;
}

static char *resolve(PxwRenderForm *self, const char *name)
{
  return g_str_has_prefix(name, "~/") ? g_canonicalize_filename(name + 2, g_get_home_dir())
                                      : g_canonicalize_filename(name, self->folder);
}

static gboolean read_target(PxwRenderForm *self, GError **error)
{
  const char *name = gtk_editable_get_text(self->file);
  g_free(self->target);
  self->order.target = self->target = resolve(self, name);
  self->kind = PXW_TARGET_NULL;
  if (!*name)
    return pxw_fail_usage(error, _("Name a file, such as out.mp4 or out.png."));
  if (!pxw_sink_classify(self->target, &self->kind, error))
    return FALSE;

  int codec = self->kind == PXW_TARGET_VIDEO ? get_codec(self) : -1;
  self->order.codec = codec >= 0 ? pxw_codec_list_get_name(codec) : NULL;
  return TRUE;
}

/* An empty entry leaves `value` as it is. */
static gboolean read_number(GtkEditable *entry, gint64 low, gint64 high, gint64 *value)
{
  const char *text = gtk_editable_get_text(entry);
  return !*text || g_ascii_string_to_signed(text, 10, low, high, value, NULL);
}

static gboolean read_numbers(PxwRenderForm *self, GError **error)
{
  PxwRenderOrder *order = &self->order;
  gint64 quality = PXW_DEFAULT_QUALITY;
  order->first = 0;
  order->end = PXW_JOB_NO_END;
  if (!read_number(self->first, 0, G_MAXINT32 - 1, &order->first) ||
      !read_number(self->end, order->first + 1, G_MAXINT32, &order->end))
    return pxw_fail_usage(error, _("Frames are whole numbers, and the end comes after the first."));
  if (!read_number(self->quality, 0, 100, &quality))
    return pxw_fail_usage(error, _("The quality is a whole number from 0 to 100."));

  order->quality = (int)quality;
  if (self->kind == PXW_TARGET_STILL && order->end != PXW_JOB_NO_END)
    order->end = order->first + 1;
  return TRUE;
}

/* Without ".weld". */
static char *get_stem(PxwRenderForm *self)
{
  const char *title = pxw_workspace_get_title(self->workspace);
  return g_strndup(title,
                   strlen(title) - (pxw_paths_is_graph(title) ? strlen(PXW_GRAPH_SUFFIX) : 0));
}

static void show_command(PxwRenderForm *self)
{
  const char *path = pxw_document_get_path(pxw_workspace_get_file_document(self->workspace));
  g_autofree char *stem = get_stem(self);
  g_autofree char *future_path = g_strconcat(stem, PXW_GRAPH_SUFFIX, NULL);
  /* The line would say --trust for what has not been allowed. */
  gboolean hidden = self->error || !pxw_workspace_is_trusted(self->workspace);
  g_autofree char *command =
      hidden ? g_strdup("")
             : pxw_render_order_format_command(&self->order,
                                               pxw_workspace_get_file_graph(self->workspace),
                                               path ? path : future_path);
  g_autofree char *valid = g_utf8_make_valid(command, -1);
  gtk_label_set_text(self->command, valid);
  gtk_widget_set_sensitive(self->copy, !hidden);
  gtk_widget_set_visible(self->save_hint, !path || pxw_workspace_is_modified(self->workspace));
}

static void update(PxwRenderForm *self)
{
  if (!self->workspace)
    return;
  g_clear_error(&self->error);
  if (read_target(self, &self->error))
    read_numbers(self, &self->error);
  gtk_widget_set_sensitive(GTK_WIDGET(self->codec), self->kind == PXW_TARGET_VIDEO);
  gtk_widget_set_sensitive(GTK_WIDGET(self->end), self->kind != PXW_TARGET_STILL);
  show_command(self);
  g_signal_emit(self, changed_signal, 0);
}

/* Changes the file's extension if that cannot hold the codec. */
static void on_codec_chosen(PxwRenderForm *self)
{
  int codec = get_codec(self);
  const char *name = gtk_editable_get_text(self->file);
  g_autofree char *extension = pxw_path_get_extension(name);
  if (codec >= 0 && *extension) {
    const char *better = pxw_codec_list_fit_extension(codec, extension);
    g_autofree char *renamed =
        g_strdup_printf("%.*s%s", (int)(strlen(name) - strlen(extension)), name, better);
    gtk_editable_set_text(self->file, renamed);
  }
  update(self);
}

static void on_copy(PxwRenderForm *self)
{
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)),
                         gtk_label_get_text(self->command));
  gtk_label_select_region(self->command, 0, -1);
}

static void on_file_chosen(PxwRenderForm *self, int response)
{
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
  if (!file || !g_file_peek_path(file))
    return;
  g_autofree char *name = g_filename_display_name(g_file_peek_path(file));
  gtk_editable_set_text(self->file, name);
}

static void on_browse(PxwRenderForm *self)
{
  g_autofree char *name = g_filename_display_basename(self->target);
  g_clear_object(&self->chooser);
  self->chooser =
      pxw_file_chooser_new(self, _("Render To"), GTK_FILE_CHOOSER_ACTION_SAVE, self->target);
  gtk_file_chooser_native_set_accept_label(self->chooser, _("_Select"));
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(self->chooser), name);
  pxw_observe(self->chooser, "response", on_file_chosen, self);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

/* One that no file has. */
static char *suggest_name(PxwRenderForm *self, const char *extension)
{
  g_autofree char *stem = get_stem(self);
  for (int n = 1;; n++) {
    g_autofree char *name = n == 1 ? g_strdup_printf("%s.%s", stem, extension)
                                   : g_strdup_printf("%s-%d.%s", stem, n, extension);
    g_autofree char *path = resolve(self, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&name);
  }
}

void pxw_render_form_set_graph(PxwRenderForm *self, PxwWorkspace *workspace, PxwPlayback *playback)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(playback);
  const char *path = pxw_document_get_path(pxw_workspace_get_file_document(workspace));
  self->folder = path ? g_path_get_dirname(path) : g_get_current_dir();
  self->order.device = self->device = g_strdup(pxw_playback_get_device(playback));
  self->workspace = g_object_ref(workspace);
  pxw_observe(workspace, "changed", update, self);

  g_autofree char *name = suggest_name(self, status->moving ? "mp4" : "png");
  gtk_editable_set_text(self->file, name);
  if (status->moving && status->duration <= 0)
    gtk_editable_set_text(self->end, USUAL_FRAMES);
  gtk_widget_grab_focus(GTK_WIDGET(self->file));
}

const PxwRenderOrder *pxw_render_form_get_order(PxwRenderForm *self, GError **error)
{
  if (!self->error)
    return &self->order;
  g_propagate_error(error, g_error_copy(self->error));
  return NULL;
}

gboolean pxw_render_form_would_replace(PxwRenderForm *self)
{
  g_autoptr(PxwSequence) sequence =
      self->kind == PXW_TARGET_SEQUENCE ? pxw_sequence_parse(self->target) : NULL;
  g_autoptr(GArray) files = sequence ? pxw_sequence_list(sequence) : NULL;
  return files ? files->len > 0 : g_file_test(self->target, G_FILE_TEST_IS_REGULAR);
}

static void pxw_render_form_dispose(GObject *object)
{
  PxwRenderForm *self = PXW_RENDER_FORM(object);
  g_clear_object(&self->chooser);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(pxw_render_form_parent_class)->dispose(object);
}

static void pxw_render_form_finalize(GObject *object)
{
  PxwRenderForm *self = PXW_RENDER_FORM(object);
  g_free(self->folder);
  g_free(self->target);
  g_free(self->device);
  g_clear_error(&self->error);
  G_OBJECT_CLASS(pxw_render_form_parent_class)->finalize(object);
}

static void pxw_render_form_class_init(PxwRenderFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = pxw_render_form_dispose;
  G_OBJECT_CLASS(klass)->finalize = pxw_render_form_finalize;
  changed_signal = g_signal_new("changed", PXW_TYPE_RENDER_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("render/render-form.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, file);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, first);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, end);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, quality);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, codec);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, codecs);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, command);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, copy);
  gtk_widget_class_bind_template_child(widget_class, PxwRenderForm, save_hint);
  gtk_widget_class_bind_template_callback(widget_class, update);
  gtk_widget_class_bind_template_callback(widget_class, on_codec_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
  gtk_widget_class_bind_template_callback(widget_class, on_browse);
}

static void pxw_render_form_init(PxwRenderForm *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (guint i = 0; i < pxw_codec_list_count(); i++)
    gtk_string_list_append(self->codecs, pxw_codec_list_get_title(i));
}
